package diffview

import (
	"strconv"

	"planreview/analysis/internal/plan"
	"planreview/analysis/report"
)

// hash is FNV-1a. The library's takes only bytes, and so would copy every string.
type hash uint64

const (
	emptyHash hash = 14695981039346656037
	hashPrime hash = 1099511628211
)

func (h hash) number(n int) hash { return (h ^ hash(n)) * hashPrime }

func (h hash) text(texts ...string) hash {
	for _, text := range texts {
		for i := range len(text) {
			h = (h ^ hash(text[i])) * hashPrime
		}
		h = h.number(len(text) + 1<<8)
	}
	return h
}

func (h hash) value(v *plan.Value) hash {
	if v == nil {
		return h.number(-1)
	}
	h = h.number(int(v.Kind)).text(string(v.Text)).number(v.Len())
	for i := range v.Items {
		h = h.text(v.Items[i].Key).value(&v.Items[i])
	}
	return h
}

// contentOf identifies a list's element. It leaves out null and empty members,
// which providers turn into one another.
func contentOf(v *plan.Value) hash {
	h := emptyHash.number(int(v.Kind)).text(string(v.Text))
	for item := range v.All() {
		if v.Kind == plan.List || !isEmpty(item) {
			h = h.text(item.Key, strconv.FormatUint(uint64(contentOf(item)), 36))
		}
	}
	return h
}

// likeness hashes what a change does, and nothing that stays as it is. Updates
// of different types can be alike, so that one tag on thirty things is one row.
func (c *comparison) likeness(before, after *plan.Value, edits []edit) uint64 {
	shown := c.change.Shown
	h := emptyHash.text(shown.Actions...).
		text(string(shown.Subject), shown.Reason, shown.MovedFrom, shown.Import, shown.Deposed, shown.Deferred, shown.Summary)
	if shown.Action != report.Update {
		h = h.text(shown.Type)
	}
	for _, found := range shown.Triggers {
		h = h.text(found.Text)
	}
	hasEdit := false
	for _, e := range edits {
		if e.verdict == edited {
			h, hasEdit = h.text(e.name).edit(e.old, e.planned), true
		} else if shown.Action == report.Update && !isTags(e.name) {
			h = h.text(e.name)
		}
	}
	if !hasEdit {
		h = h.value(before).value(after)
	}
	return uint64(h)
}

func (h hash) edit(old, planned *plan.Value) hash {
	switch {
	case old.Len() == 0 && planned.Is(plan.Object) && isEmpty(old), planned.Len() == 0 && old.Is(plan.Object) && isEmpty(planned),
		old.Is(plan.Object) && planned.Is(plan.Object):
		for a, b := range plan.Members(old, planned) {
			if !a.Equal(b) || (a == nil) != (b == nil) {
				h = h.text(keyOf(a, b)).edit(a, b)
			}
		}
		return h.number(-2)
	case old.Is(plan.List) && planned.Is(plan.List):
		return h.listEdit(old.Items, planned.Items)
	}
	return h.value(old).value(planned)
}

func (h hash) listEdit(old, planned []plan.Value) hash {
	if len(old) == 1 && len(planned) == 1 {
		return h.number(0).edit(&old[0], &planned[0])
	}
	start, end := 0, 0
	for start < min(len(old), len(planned)) && old[start].Equal(&planned[start]) {
		start++
	}
	for start+end < min(len(old), len(planned)) && old[len(old)-1-end].Equal(&planned[len(planned)-1-end]) {
		end++
	}
	// An edit at the end of a list is the same edit however long the list is.
	if end > 0 {
		h = h.number(start + 1)
	}
	return h.value(&plan.Value{Items: old[start : len(old)-end]}).value(&plan.Value{Items: planned[start : len(planned)-end]})
}
