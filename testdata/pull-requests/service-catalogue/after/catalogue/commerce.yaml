# Owned by the commerce group.
basket:
  team: shop
  size: medium
  version: 4.12.0
  queues:
    abandoned: {visibility: 30}
pricing:
  team: shop
  size: large
  version: 2.3.1
  database: {engine: "15.6"}
  env:
    CACHE_TTL: "60"
    CURRENCY: EUR
orders:
  team: fulfil
  size: large
  version: 9.0.4
  database: {engine: "15.6"}
  queues:
    placed: {visibility: 120}
    cancelled: {}
returns:
  team: fulfil
  size: small
  version: 0.14.2
  database: {engine: "16.2"}
  queues:
    labels: {}
