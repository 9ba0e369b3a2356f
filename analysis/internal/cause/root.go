package cause

import "planreview/analysis/report"

// root is a cause. Roots that turn out to be the same cause are united.
type root struct {
	kind       report.CauseKind
	confidence report.Confidence
	// origin, title and detail may be left empty, to be derived from the edits.
	origin, title, detail string
	// computedFrom is the local or argument behind edits that do not look alike.
	computedFrom string
	// replaces is the removed block whose place an addition takes.
	replaces string

	unitedWith *root
	// edits are those that the root explains directly, and reach counts the
	// changes that it touches. Both are filled in once all evidence is in.
	edits []*edit
	reach int
	group *report.Group
}

func (r *root) find() *root {
	top := r
	for top.unitedWith != nil {
		top = top.unitedWith
	}
	for r != top {
		r.unitedWith, r = top, r.unitedWith
	}
	return top
}

// isPlain reports whether the root says no more than that something was
// edited, added or removed.
func (r *root) isPlain() bool {
	return r.kind == report.CauseEdit || r.kind == report.CauseAdded || r.kind == report.CauseRemoved
}

// unite makes two roots one, which keeps the more telling description. Two
// causes that each have a name of their own stay apart.
func unite(a, b *root) {
	a, b = a.find(), b.find()
	isNamedByOrigin := a.kind == report.CauseVariable || a.kind == report.CauseDataSource
	switch {
	case a == b:
	case b.isPlain() || a.kind == b.kind && !isNamedByOrigin:
		b.unitedWith = a
	case a.isPlain():
		a.unitedWith = b
	}
}

type rootKey struct {
	kind report.CauseKind
	name string
}

// rootFor returns the root that goes by name, which is made from proto if new.
func (s *Search) rootFor(name string, proto root) *root {
	key := rootKey{proto.kind, name}
	if s.roots[key] == nil {
		s.roots[key] = new(proto)
	}
	return s.roots[key].find()
}

// meeting unites the roots that share a key.
type meeting[K comparable] map[K]*root

func (m meeting[K]) join(key K, r *root) {
	if first := m[key]; first != nil {
		unite(first, r)
	} else {
		m[key] = r
	}
}

// joinTo makes e's cause that of other. An edit that passed for one of its own
// then says what ties it in.
func (e *edit) joinTo(other *edit, evidence, text string) {
	if e.root() == other.root() {
		return
	}
	unite(other.root(), e.root())
	if e.root() == other.root() {
		e.retell(evidence, text)
	}
}

func (e *edit) retell(evidence, text string) {
	if l := &e.links[0]; l.evidence == editedHere {
		l.evidence, l.text = evidence, e.attribute()+" "+text
	}
}

// editedHere is the evidence of an edit that nothing else accounts for.
const editedHere = "edit"

// startAt explains an edit as the place where a cause enters the plan.
func (e *edit) startAt(r *root, evidence string, confidence report.Confidence, text string) {
	e.links = append(e.links, link{root: r, evidence: evidence, confidence: confidence, text: text})
}
