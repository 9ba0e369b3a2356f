package main

import (
	"io"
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

func TestAStreamPastTheLimitIsRefusedAndNotCut(t *testing.T) {
	if _, err := io.ReadAll(&limitedStream{strings.NewReader("1234"), "stdin", 4}); err != nil {
		t.Errorf("at the limit: %v", err)
	}
	if _, err := io.ReadAll(&limitedStream{strings.NewReader("12345"), "stdin", 4}); err == nil {
		t.Error("past the limit, it was read")
	}
}
