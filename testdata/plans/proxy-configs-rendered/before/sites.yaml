docs: {upstreams: [10.2.0.11, 10.2.0.12]}
status: {upstreams: [10.2.0.21]}
shop: {upstreams: [10.2.0.31, 10.2.0.32]}
