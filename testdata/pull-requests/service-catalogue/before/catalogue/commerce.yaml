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
    CACHE_TTL: "30"
    CURRENCY: EUR
orders:
  team: fulfil
  size: large
  version: 9.0.4
  database: {engine: "15.6"}
  queues:
    placed: {visibility: 120}
    cancelled: {}
vouchers:
  team: shop
  size: small
  version: 1.8.0
  queues:
    redeemed: {}
returns:
  team: fulfil
  size: small
  version: 0.14.2
  database: {engine: "14.11"}
  queues:
    labels: {}
