package cause

import (
	"cmp"
	"slices"

	"planreview/analysis/report"
)

// sameEdit is an edit together with what two must share, besides, to be one.
type sameEdit struct{ signature, shared string }

// byIdenticalEdit makes a root of each edit that is still open, and unites those
// that remove and add the same tokens: a shared tag, local or template.
func (s *Search) byIdenticalEdit() {
	alike, supplied := meeting[sameEdit]{}, s.suppliedEdits()
	for e := range s.open(known) {
		if e.doubtful {
			continue
		}
		if r := supplied[e.change().signature]; r != nil && s.mayDrawOn(e, r) {
			e.startAt(r, "identical edit", report.Likely, e.attribute()+" changes just as the values from "+cmp.Or(r.origin, "the provider's defaults")+" do")
			continue
		}
		r := &root{kind: report.CauseEdit, confidence: report.Likely}
		evidence, text := "edit", e.attribute()+" is edited here"
		if e.hiddenBy != nil {
			evidence, text = "read arguments", e.attribute()+" is unknown, but the known arguments of "+e.node.name(e.hiddenBy)+" differ from its old value"
		}
		e.startAt(r, evidence, report.Likely, text)
		s.meetAlike(e, r, alike)
	}
}

// suppliedEdits maps the edits that a variable, a lookup or the default tags make to its root.
func (s *Search) suppliedEdits() map[string]*root {
	supplied := map[string]*root{}
	for e := range s.rooted(report.CauseVariable, report.CauseDataSource, report.CauseProvider) {
		if e.form == known {
			supplied[e.change().signature] = e.root()
		}
	}
	return supplied
}

// mayDrawOn reports whether a variable's or a lookup's value can reach e.
func (s *Search) mayDrawOn(e *edit, r *root) bool {
	from := s.sourcesOf(e)
	if r.kind == report.CauseProvider {
		return tagNoun(e) != "" && !from.isLiteral()
	}
	return from.Opaque || slices.Contains(from.carriers, r.origin) || len(from.Targets) > 0 && e.change().isDistinctive()
}

func (s *Search) meetAlike(e *edit, r *root, alike meeting[sameEdit]) {
	signature, from := e.change().signature, s.sourcesOf(e)
	if e.change().isDistinctive() {
		alike.join(sameEdit{signature, ""}, r)
	}
	// A small number or a boolean needs more in common.
	alike.join(sameEdit{signature, "key " + e.key}, r)
	for _, carrier := range from.carriers {
		alike.join(sameEdit{signature, carrier}, r)
	}
	if block := e.node.Block; block != nil {
		alike.join(sameEdit{signature, block.Address}, r)
		if len(e.new) > 0 {
			alike.join(sameEdit{joined(e.new), block.Address + " " + e.attribute() + " " + e.key}, r)
		}
	}
	// Checksums of one archive differ in their tokens, but change together.
	for _, target := range from.Targets {
		if renders(target.Block) && len(target.Via) == 1 && len(e.path) == 1 && !from.Keyed && len(e.change().added) <= checksumTokens {
			alike.join(sameEdit{"rendered by", target.Within(e.node.address()) + target.Block.Address}, r)
		}
	}
}

// checksumTokens is the most tokens that a base64 checksum breaks into.
const checksumTokens = 6

// mergePrivateEdits makes one cause of the edits that touch exactly the same
// changes. Nothing tells them apart, and each would need a decision of its own.
func (s *Search) mergePrivateEdits() {
	touched := map[*root][]byte{}
	var order []*root
	for i, n := range s.nodes {
		seen := map[*root]bool{}
		for _, e := range n.edits {
			r := e.root()
			if r == nil || r.kind != report.CauseEdit || seen[r] {
				continue
			}
			seen[r] = true
			if touched[r] == nil {
				order = append(order, r)
			}
			touched[r] = append(touched[r], byte(i), byte(i>>8), byte(i>>16), byte(i>>24))
		}
	}
	same := meeting[string]{}
	for _, r := range order {
		same.join(string(touched[r]), r)
	}
}
