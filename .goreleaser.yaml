# Try it with: goreleaser release --snapshot --clean
version: 2
project_name: planreview

before:
  hooks:
    - make completions

builds:
  - main: ./cmd/planreview
    env: [CGO_ENABLED=0]
    flags: [-trimpath]
    ldflags: ["-s -w -X main.release={{ .Version }}"]
    mod_timestamp: "{{ .CommitTimestamp }}"
    goos: [linux, darwin, windows]
    goarch: [amd64, arm64]

archives:
  - formats: [tar.gz]
    format_overrides:
      - goos: windows
        formats: [zip]
    files:
      - README*
      - docs/*
      - src: bin/completions/*
        dst: completions
        strip_parent: true

checksum:
  name_template: checksums.txt
