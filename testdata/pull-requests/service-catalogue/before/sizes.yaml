small:
  cpu: 256
  memory: 512
medium:
  cpu: 512
  memory: 1024
large:
  cpu: 2048
  memory: 4096
xlarge:
  cpu: 4096
  memory: 8192
