package export

import (
	"os"
	"path/filepath"

	"github.com/google/renameio/v2/maybe"
)

// WriteFile replaces the file at path only once all of the export is on the disk,
// so that a failure leaves the earlier one. Windows has no such replacement.
func WriteFile(path string, exported []byte) error {
	const permissions = 0o666
	// A device or a pipe must be written to, and a link must stay one.
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return os.WriteFile(path, exported, permissions)
	}
	if linked, err := filepath.EvalSymlinks(path); err == nil {
		path = linked
	}
	return maybe.WriteFile(path, exported, permissions)
}
