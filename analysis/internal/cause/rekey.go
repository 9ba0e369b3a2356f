package cause

import (
	"fmt"
	"slices"
	"strings"

	"planreview/analysis/internal/addr"
	"planreview/analysis/internal/plan"
	"planreview/analysis/report"
)

// keyName returns the text of a for_each key, and "" for an index.
func keyName(key string) string {
	if _, isIndex := addr.Key(key).Index(); isIndex || key == "" {
		return ""
	}
	return addr.Key(key).Text()
}

// changedKey returns the for_each key in which two instances of one block differ,
// as each has it. Both are empty if they differ in any other way.
func changedKey(old, current addr.Instance) (gone, fresh string) {
	a, b := instanceKeys(old, 0), instanceKeys(current, 0)
	if len(a) != len(b) || old.Block() != current.Block() {
		return "", ""
	}
	for i := range a {
		if a[i] == b[i] {
			continue
		}
		if keyName(a[i]) == "" || keyName(b[i]) == "" || !slices.Equal(a[i+1:], b[i+1:]) {
			break
		}
		return keyName(a[i]), keyName(b[i])
	}
	return "", ""
}

// differsByKey reports whether two values are equal once a key is put for another.
func differsByKey(old, planned *plan.Value, gone, fresh string) bool {
	return gone != "" && strings.ReplaceAll(content(old), gone, fresh) == content(planned)
}

// compareSiblings reports whether the block has other instances than the deleted
// one, and whether the new instance is just as like one of them. With such a
// twin, one key may simply have left, and another joined.
func (s *Search) compareSiblings(p pair) (hasTwin, hasSibling bool) {
	for _, entry := range s.state.instances[p.fresh.Block] {
		if gone, _ := changedKey(entry.Address, p.fresh.address()); gone == "" || entry == p.gone.Entry {
			continue
		}
		hasSibling = true
		if p.fresh.compare(entry.Address, entry.Before()).different == 0 {
			return true, true
		}
	}
	return false, hasSibling
}

// rekeyingTitle names the key where a rename changes one and the same
// throughout. It returns "" for any other cause.
func (r *root) rekeyingTitle() string {
	title := ""
	for _, e := range r.edits {
		if r.kind != report.CauseRenamed || !e.node.does(report.Delete) {
			continue
		}
		gone, fresh := changedKey(e.node.address(), addr.Parse(e.node.BelongsAt))
		own := fmt.Sprintf("Key %q renamed to %q without a moved block", gone, fresh)
		if gone == "" || title != "" && title != own {
			return ""
		}
		title = own
	}
	return title
}
