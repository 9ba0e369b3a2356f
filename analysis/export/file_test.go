//go:build unix

package export_test

import (
	"os"
	"os/signal"
	"path/filepath"
	"syscall"
	"testing"

	"planreview/analysis/export"
)

func TestAFullDiskLeavesTheEarlierFile(t *testing.T) {
	folder := t.TempDir()
	path, link := filepath.Join(folder, "note.md"), filepath.Join(folder, "link.md")
	must(t, os.WriteFile(path, nil, 0o600))
	must(t, os.Symlink(path, link))
	must(t, export.WriteFile(link, []byte("earlier")))

	// A limit on the size of files fails a write as a full disk does.
	signal.Ignore(syscall.SIGXFSZ)
	var limit syscall.Rlimit
	must(t, syscall.Getrlimit(syscall.RLIMIT_FSIZE, &limit))
	must(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: 1 << 24, Max: limit.Max}))
	err := export.WriteFile(link, make([]byte, 1<<24+1))
	must(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &limit))

	kept, _ := os.ReadFile(path)
	if files, _ := os.ReadDir(folder); err == nil || string(kept) != "earlier" || len(files) != 2 {
		t.Errorf("the error is %v, and the file has %d bytes among %v", err, len(kept), files)
	}
}
