defaults: &defaults
  size: 2
teams:
  web: *defaults
  data:
    size: 0x10
