package cause

import (
	"cmp"
	"slices"
	"strings"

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
		if model := supplied[e.change().signature]; model != nil && s.mayDrawOn(e, model) {
			r := model.root()
			e.startAt(r, "identical edit", report.Likely, e.attribute()+" changes just as the values from "+cmp.Or(r.origin, "the provider's defaults")+" do")
			continue
		}
		r := &root{kind: report.CauseEdit, confidence: report.Likely}
		evidence, text := editedHere, e.attribute()+" is edited here"
		if e.hiddenBy != nil {
			evidence, text = "read arguments", e.attribute()+" is unknown, but the known arguments of "+e.node.name(e.hiddenBy)+" differ from its old value"
		}
		e.startAt(r, evidence, report.Likely, text)
		s.meetAlike(e, r, alike)
	}
}

// suppliedEdits lists by signature the edits that a variable, a lookup or the default tags make.
func (s *Search) suppliedEdits() map[string]*edit {
	supplied := map[string]*edit{}
	for e := range s.rooted(report.CauseVariable, report.CauseDataSource, report.CauseProvider) {
		if e.form == known {
			supplied[e.change().signature] = e
		}
	}
	return supplied
}

// mayDrawOn reports whether what supplies model can reach e too. Any local may
// pass it on, but a small number or a boolean needs more in common than that.
func (s *Search) mayDrawOn(e, model *edit) bool {
	from, r := s.sourcesOf(e), model.root()
	switch {
	case r.kind == report.CauseProvider:
		return tagNoun(e) != "" && !from.isLiteral()
	case e.change().isDistinctive():
		return from.Opaque || len(from.Targets) > 0 || slices.Contains(from.carriers, r.origin)
	case s.isNamedAfterAnother(e, strings.TrimPrefix(r.origin, "var.")):
		return false
	}
	return slices.Contains(from.carriers, r.origin) || from.Opaque && (e.setting() == model.setting() || from.shares(s.sourcesOf(model)))
}

func (s *Search) meetAlike(e *edit, r *root, alike meeting[sameEdit]) {
	signature, from := e.change().signature, s.sourcesOf(e)
	if e.change().isDistinctive() {
		alike.join(sameEdit{signature, ""}, r)
	}
	// A small number or a boolean needs more in common.
	alike.join(sameEdit{signature, "key " + e.setting()}, r)
	for _, carrier := range from.carriers {
		alike.join(sameEdit{signature, carrier}, r)
	}
	if block := e.node.Block; block != nil {
		alike.join(sameEdit{signature, string(block.Address)}, r)
		if len(e.new) > 0 {
			alike.join(sameEdit{joined(e.new), string(block.Address+" ") + e.attribute() + " " + e.key}, r)
		}
	}
	// Checksums of one archive differ in their tokens, but change together.
	mayBeChecksum := len(e.path) == 1 && !from.Keyed && len(e.change().added) <= checksumTokens
	for _, target := range from.Targets {
		if mayBeChecksum && renders(target.Block) && len(target.Via) == 1 {
			alike.join(sameEdit{"rendered by", string(target.Within(e.node.address())) + string(target.Block.Address)}, r)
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
