//go:build unix

package export_test

import (
	"errors"
	"io"
	"os"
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
	writing := func(text string, failure error) func(io.Writer) error {
		return func(to io.Writer) error {
			_, err := io.WriteString(to, text)
			return errors.Join(err, failure)
		}
	}
	must(t, export.ToFile(link, writing("earlier", nil)))
	err := export.ToFile(link, writing("half", syscall.ENOSPC))

	kept, _ := os.ReadFile(path)
	if files, _ := os.ReadDir(folder); !errors.Is(err, syscall.ENOSPC) || string(kept) != "earlier" || len(files) != 2 {
		t.Errorf("the error is %v, and the file holds %q among %v", err, kept, files)
	}
}
