package ui

import (
	"fmt"
	"strings"
	"testing"

	"planreview/ui/internal/tree"
)

func TestTheManualListsExactlyTheKeys(t *testing.T) {
	var tables strings.Builder
	var section string
	for _, b := range tree.Where(keyTable(), func(b binding) bool { return b.section != "" }) {
		if b.section != section {
			section = b.section
			fmt.Fprintf(&tables, "\n| %s | |\n| --- | --- |\n", section)
		}
		fmt.Fprintf(&tables, "| `%s` | %s |\n", strings.Join(b.keys, "` `"), b.help)
	}
	want := "## Keys\n" + tables.String() + "\n## "
	if manual := string(readFile(t, "..", "docs", "reviewing.md")); !strings.Contains(manual, want) {
		t.Errorf("docs/reviewing.md must hold:\n%s", want)
	}
}

func TestNoKeyIsBoundTwiceAndEachCanBePressed(t *testing.T) {
	for _, b := range keyTable() {
		for _, name := range b.keys {
			if found, bound := find(keyTable(), b.mode, keyNamed(name)); !bound || found.keys[0] != b.keys[0] || found.help != b.help {
				t.Errorf("%q does not lead to %q", name, b.help)
			}
		}
	}
}

func TestHelpTellsOfEveryKey(t *testing.T) {
	d := demo(t).resize(120, 100).keys("?")
	for _, b := range keyTable() {
		d.sees(b.help)
	}
	d.keys("q").sees("By cause")
}
