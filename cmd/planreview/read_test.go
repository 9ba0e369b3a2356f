package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestAFilePastTheLimitIsRefusedUnread(t *testing.T) {
	path := filepath.Join(t.TempDir(), "sparse.json")
	if err := os.WriteFile(path, nil, 0o600); err != nil {
		t.Fatal(err)
	}
	if err := os.Truncate(path, maxInputSize+1); err != nil {
		t.Fatal(err)
	}
	if _, err := readFile(path); err == nil || !strings.Contains(err.Error(), "limit of 1 GiB") {
		t.Errorf("got %v, want the limit", err)
	}
}

func TestAStreamIsReadWholeOrRefused(t *testing.T) {
	text := strings.Repeat("0123456789", 100_000)
	if data, err := readStream("stdin", strings.NewReader(text), len(text)); err != nil || string(data) != text {
		t.Errorf("at the limit: %d bytes, error %v", len(data), err)
	}
	if _, err := readStream("stdin", strings.NewReader(text), len(text)-1); err == nil {
		t.Error("past the limit, it was read")
	}
}
