package main

import (
	"os"
	"path/filepath"
	"testing"
)

func TestAPlanThatIsWrittenAgainIsNoticed(t *testing.T) {
	path := filepath.Join(t.TempDir(), "plan.json")
	write := func(content string) {
		if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	write("{}")
	watch := &replanWatch{plans: []string{path}}
	watch.read.Store(new(watch.stamps()))
	if watch.hasChanged() {
		t.Error("an untouched plan has changed")
	}
	if write("{ }"); !watch.hasChanged() {
		t.Error("a new plan is not noticed")
	}
	if piped := (&replanWatch{plans: []string{path, stdinArgument}}); piped.stamps() != nil {
		t.Error("a piped plan can be read again")
	}
}
