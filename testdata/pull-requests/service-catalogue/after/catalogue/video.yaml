subtitles:
  team: media
  size: small
  version: 0.1.0
  database: {engine: "16.2"}
  queues:
    transcribe: {visibility: 600}
