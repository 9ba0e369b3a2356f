package plantest

import (
	"path/filepath"
	"testing"
)

// PullRequests returns the large, untidy plans, each with its old and new code.
func PullRequests(t testing.TB) []Case {
	t.Helper()
	return casesIn(filepath.Join(Root(t), "testdata", "pull-requests"))
}

// In returns a case from any folder of testdata.
func In(t testing.TB, folder, name string) Case {
	t.Helper()
	return Case{name, filepath.Join(Root(t), "testdata", folder, name)}
}

// OldCode returns the folder of the code before the change.
func (c Case) OldCode() string { return filepath.Join(c.Dir, "before") }

// NewCode returns the folder of the code that was planned.
func (c Case) NewCode() string { return filepath.Join(c.Dir, "after") }
