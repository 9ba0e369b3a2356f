package plantest

import (
	"bytes"
	"path/filepath"
	"testing"
)

// Reviewed returns the case that comes with a review file of the first format.
// It has a secret, a provisioner, and a deferred read on each kind of route.
func Reviewed(t testing.TB) Case {
	t.Helper()
	return Case{"format-1", filepath.Join(Root(t), "testdata", "reviews", "format-1")}
}

// Edited returns the case's plan with every old replaced. It fails the test if
// there is none.
func (c Case) Edited(t testing.TB, old, replacement string) []byte {
	t.Helper()
	data := c.JSON(t)
	if !bytes.Contains(data, []byte(old)) {
		t.Fatalf("%s has no %s", c.Name, old)
	}
	return bytes.ReplaceAll(data, []byte(old), []byte(replacement))
}
