package cause

import (
	"cmp"
	"slices"
	"strings"

	"planreview/analysis/internal/addr"
	"planreview/analysis/internal/plan"
	"planreview/analysis/report"
)

// describe fills in a root's group: kind, origin, title and evidence.
func (s *Search) describe(r *root) {
	if r.isPlain() {
		r.kind = r.prevailingKind()
	}
	if r.kind == report.CauseEdit && r.confidence == report.Proven {
		r.confidence = report.Likely // That the creations in it belong with the edits is not recorded.
	}
	if r.origin == "" && r.hasPlace() {
		r.origin = s.originOf(r)
	}
	carrier, span := s.sharedCarrier(r)
	if r.detail == "" {
		r.detail = r.plainDetail(carrier)
	}
	if r.title = cmp.Or(r.rekeyingTitle(), r.title); r.title == "" {
		r.title = s.title(r)
	}
	lead := r.lead()
	if r.kind == report.CauseDataSource {
		span = s.blocks[string(addr.BlockOf(r.origin))].Span
	}
	r.group.Title = r.title
	r.group.Cause = report.Cause{
		Kind: r.kind, Origin: r.origin, Confidence: r.confidence, Detail: r.detail,
		Source: s.plan.Snippet(cmp.Or(span, lead.node.spanOf(lead))),
	}
}

// hasPlace reports whether a cause enters the plan at some address. Default
// tags, -destroy and an unknown cause do not.
func (r *root) hasPlace() bool {
	isDestroy := r.kind == report.CauseRequested && r.title != ""
	return !isDestroy && r.kind != report.CauseProvider && r.kind != report.CauseUnknown
}

// prevailingKind names a root that has come to hold edits, creations and
// deletions together.
func (r *root) prevailingKind() report.CauseKind {
	var created, deleted, edited int
	var last *node
	for _, e := range r.edits {
		switch {
		case e.node.does(report.Create):
			created++
		case e.node.does(report.Delete):
			deleted++
		case e.node != last && e.form != whole:
			edited++
		}
		last = e.node
	}
	switch {
	case r.replaces != "", created >= edited && deleted == 0 && created > 0:
		return report.CauseAdded
	case deleted >= edited && created == 0 && deleted > 0:
		return report.CauseRemoved
	}
	return report.CauseEdit
}

// lead returns the edit that best stands for the root.
func (r *root) lead() *edit {
	wantsWhole := r.kind == report.CauseAdded || r.kind == report.CauseRemoved
	weight := func(e *edit) int {
		weight := 0
		for _, counts := range []bool{
			r.replaces == "" || e.node.does(report.Create), (e.form == whole) == wantsWhole, e.links[0].from == nil, !e.node.does(report.Read),
			e.forcesReplacement(), e.isScalar(), len(e.path) <= 2,
			e.sources != nil && !e.sources.Opaque,
		} {
			weight *= 2
			if counts {
				weight++
			}
		}
		return weight
	}
	return slices.MaxFunc(r.edits, func(a, b *edit) int {
		return cmp.Or(cmp.Compare(weight(a), weight(b)), cmp.Compare(a.node.followed, b.node.followed), cmp.Compare(b.size(), a.size()))
	})
}

func (e *edit) size() int {
	if len(e.new) == 0 {
		return 0
	}
	return len(e.new[0])
}

// originOf returns where a cause enters the plan: the one instance or block,
// else the module call that all come or go with or take the value from.
func (s *Search) originOf(r *root) string {
	lead := r.lead()
	first := lead.node.address().Text
	block := addr.BlockOf(first)
	isOneInstance, isOneBlock, isOneModule := true, true, true
	for _, e := range r.edits {
		address := e.node.address()
		isOneInstance = isOneInstance && address.Text == first
		isOneBlock = isOneBlock && (isOneInstance || address.Block() == block)
		isOneModule = isOneModule && address.Module == lead.node.address().Module
	}
	if lead.form == whole {
		if module := s.comingOrGoing(r, lead.node); module != "" {
			return module
		}
	}
	switch {
	case isOneInstance:
		return first
	case isOneBlock && isOneModule:
		return lead.node.address().Unkeyed()
	case isOneBlock:
		return string(block)
	case lead.form == whole && !s.isFirstCreation():
		return first
	}
	return s.sharedCall(r)
}

// comingOrGoing returns the module instance that is added, removed or forgotten
// with n, or "".
func (s *Search) comingOrGoing(r *root, n *node) string {
	for step := range n.address().Module.Steps() {
		isGone := r.kind == report.CauseForget && s.plan.Module(step.Instance) == nil
		if isGone || (r.kind == report.CauseAdded || r.kind == report.CauseRemoved) && s.comesOrGoes(n, string(step.Instance)) {
			return string(step.Instance)
		}
	}
	return ""
}

// sharedCall returns the outermost module call whose argument carries the edit
// to all its places, or "".
func (s *Search) sharedCall(r *root) string {
	inputs := s.sourcesOf(r.lead()).Inputs
	for _, input := range slices.Backward(inputs) {
		inside := input.Call.Module.Path + "."
		if input.Expr != nil && !slices.ContainsFunc(r.edits, func(e *edit) bool {
			return !strings.HasPrefix(string(e.node.address().Block()), string(inside))
		}) {
			return string(input.Call.Module.Path)
		}
	}
	return ""
}

// sharedCarrier returns the local or module argument that most of a root's edits
// pass through, the furthest upstream, and with a source its definition.
func (s *Search) sharedCarrier(r *root) (string, *plan.Span) {
	if r.kind != report.CauseEdit {
		return "", nil
	}
	lead := r.lead()
	from := s.sourcesOf(lead)
	name, span := "", (*plan.Span)(nil)
	consider := func(carrier, shown string, expr *plan.Expr) {
		sharing := 0
		for _, e := range r.edits {
			if slices.Contains(s.sourcesOf(e).carriers, carrier) {
				sharing++
			}
		}
		isWrittenThere := expr != nil && expr.Span != nil && lead.addsOnly([]string{string(expr.Span.Text)})
		isCommon := span == nil && r.places() > 1
		if 2*sharing > len(r.edits) && (isWrittenThere || isCommon) {
			name = shown
			if isWrittenThere {
				span = expr.Span
			}
		}
	}
	for _, input := range from.Inputs {
		if input.Expr != nil {
			consider(input.Call.Module.Qualify("var."+input.Name), "the argument "+input.Name+" of "+string(input.Call.Module.Path), input.Expr)
		}
	}
	for _, local := range from.Locals {
		address := addr.Parse(local)
		consider(local, local, s.plan.Module(address.Module).Locals[localName(address)])
	}
	return name, span
}

func (r *root) plainDetail(carrier string) string {
	switch {
	case r.kind == report.CauseAdded:
		return "The configuration asks for objects that the state does not have."
	case r.kind == report.CauseRemoved:
		return "The state has objects that the configuration no longer asks for."
	case r.computedFrom != "":
		return "Everything that uses " + r.computedFrom + " changes, each in its own way. The plan does not hold its earlier value."
	case carrier != "":
		return "The edit comes in through " + carrier + ". Nothing upstream in the plan accounts for it."
	case r.places() > 1:
		return "The same edit is made in several places. Nothing upstream in the plan accounts for it."
	}
	return "The configuration was edited here, since nothing upstream in the plan accounts for it."
}
