package export

import (
	"errors"
	"io"
	"os"
	"path/filepath"
)

const permissions = 0o666

// ToFile replaces the file at path only once write has put all of an export on the
// disk, so that a failure leaves the earlier one. Windows has no such replacement.
func ToFile(path string, write func(io.Writer) error) error {
	// A device or a pipe must be written to, and a link must stay one.
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return writeInPlace(path, write)
	}
	if linked, err := filepath.EvalSymlinks(path); err == nil {
		path = linked
	}
	return replaceFile(path, write)
}

func writeInPlace(path string, write func(io.Writer) error) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, permissions)
	if err != nil {
		return err
	}
	return errors.Join(write(file), file.Close())
}
