GOLANGCI_LINT ?= golangci-lint

.PHONY: build demo test lint bench

build:
	CGO_ENABLED=0 go build -trimpath -o bin/planreview ./cmd/planreview

demo:
	go run ./cmd/planreview demo

test:
	go test ./...

lint:
	go vet ./...
	$(GOLANGCI_LINT) run ./...

bench:
	go test -run '^$$' -bench . ./...
