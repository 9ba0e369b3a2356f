search:
  team: discover
  size: large
  version: 6.1.0
  queues:
    reindex: {visibility: 900}
    synonyms: {}
thumbnails:
  team: media
  size: medium
  version: 3.3.3
  queues:
    resize: {}
cms:
  team: media
  size: small
  version: 12.0.1
  database: {engine: "15.6"}
recommend:
  team: discover
  size: medium
  version: 0.9.7
  env:
    MODEL: als-v4
