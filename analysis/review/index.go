package review

import (
	"cmp"
	"slices"

	"planreview/analysis/report"
)

// index finds the report's changes by the names that records give them.
type index struct {
	entries  []entry
	byChange map[*report.Change]*entry
	byRef    map[changeRef]*entry
	places   map[changeRef]*place
}

// entry is a change with the approvals that it has.
type entry struct {
	change *report.Change
	ref    changeRef
	place  *place
	// approvals holds at most one for each author.
	approvals []approval
	status    Status
}

// place is an address, whatever its change has become. Rejections cling to it.
// Units without a name of their own share their places, since nothing says
// which of them a rejection meant.
type place struct {
	entries []*entry
	// rejections holds at most one for each author.
	rejections []*record
}

func newIndex(r *report.Report) *index {
	n := len(r.Changes)
	x := &index{
		entries: make([]entry, n), byChange: make(map[*report.Change]*entry, n),
		byRef: make(map[changeRef]*entry, n), places: make(map[changeRef]*place, n),
	}
	namesakes := map[changeRef][]*entry{}
	for i, change := range r.Changes {
		e := &x.entries[i]
		e.change, e.ref = change, refTo(change)
		x.byChange[change] = e
		if x.byRef[e.ref] == nil {
			x.byRef[e.ref] = e
		} else {
			namesakes[e.ref] = append(namesakes[e.ref], e)
		}
		at := placeOf(e.ref, change.Unit.Unnamed)
		if e.place = x.places[at]; e.place == nil {
			e.place = new(place)
			x.places[at] = e.place
		}
		e.place.entries = append(e.place.entries, e)
	}
	for ref, others := range namesakes {
		x.number(append(others, x.byRef[ref]))
	}
	return x
}

// number tells namesakes apart in a way that does not depend on their order.
func (x *index) number(namesakes []*entry) {
	slices.SortStableFunc(namesakes, func(a, b *entry) int {
		return cmp.Compare(a.change.Fingerprint.Sum, b.change.Fingerprint.Sum)
	})
	for nth, e := range namesakes {
		e.ref.Nth = nth
		x.byRef[e.ref] = e
	}
}

func refTo(c *report.Change) changeRef {
	id := changeID{Address: validText(c.Address), Deposed: validText(c.Deposed)}
	if c.Subject != report.Resource {
		id.Subject = c.Subject
	}
	return changeRef{validText(c.Unit.Name), id}
}

func placeOf(ref changeRef, unnamed bool) changeRef {
	ref.Nth = 0
	if unnamed {
		ref.Unit = ""
	}
	return ref
}

// resolve points a record's stamps to the report's changes, once.
func (x *index) resolve(r *record) {
	if r.resolved {
		return
	}
	r.resolved = true
	for _, unit := range r.Units {
		for i := range unit.Changes {
			s := &unit.Changes[i]
			ref := changeRef{unit.Name, s.changeID}
			s.entry, s.place = x.byRef[ref], x.places[placeOf(ref, unit.Unnamed)]
		}
	}
}
