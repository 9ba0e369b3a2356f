package textplan

import (
	"cmp"
	"slices"
	"strings"

	tfjson "github.com/hashicorp/terraform-json"

	"planreview/analysis/internal/addr"
	"planreview/analysis/internal/plan"
)

// mostRemarks bounds the search for a block below a comment.
const mostRemarks = 32

// readChange reads the change that starts on the next line, if one does. Either
// a header or a block is enough to count as one.
func (s *stream) readChange() bool {
	first, start := s.peek(), s.at
	h, hasHeader := parseHeader(first.text)
	m, isKnown := h.meaning()
	var remarks []string
	if hasHeader {
		s.at++
		remarks = s.readRemarks()
	}
	o, hasBlock := parseOpening(s.peek().text)
	switch {
	case hasHeader && hasBlock && o.keyword == "action":
		s.readInvocation(h, o)
		return true
	case hasHeader && isKnown, hasBlock && o.symbol != "" && (hasHeader || s.isOpen()):
	default:
		s.at = start
		return false
	}
	h.address = cmp.Or(h.address, o.resource)
	entry, d := h.entry(m, remarks), s.draftFor(m)
	if !hasBlock {
		d.flaw("The block of %s is missing after line %d.", entry.Address.Text, first.number)
		entry.SetPrinted(&plan.Value{}, &plan.Value{})
	} else {
		if !takeSymbol(entry, h, o) || !isKnown {
			d.flaw("The header of %s on line %d is missing, or does not fit its block.", entry.Address.Text, first.number)
		}
		s.readBlock(d, entry, o)
	}
	if m.isDrift {
		d.Drift = append(d.Drift, entry)
	} else {
		d.Resources = append(d.Resources, entry)
	}
	d.Incomplete = d.Incomplete || entry.DeferredReason != ""
	return true
}

// draftFor returns the plan that a change belongs to. Drift comes before a plan's
// changes, so after some it starts the next plan.
func (s *stream) draftFor(m meaning) *draft {
	strayAt := s.strayAt
	if m.isDrift && s.isOpen() && s.last().hasActions {
		s.begin()
	}
	d := s.open()
	if strayAt > 0 {
		d.stray(strayAt)
	}
	return d
}

func (s *stream) readRemarks() (remarks []string) {
	for ; len(remarks) < mostRemarks; s.at++ {
		text := strings.TrimSpace(s.peek().text)
		isRemark := strings.HasPrefix(text, "# ") || strings.HasPrefix(text, "(because ")
		if _, isHeader := parseHeader(text); isHeader || !isRemark {
			break
		}
		remarks = append(remarks, strings.TrimPrefix(text, "# "))
	}
	return remarks
}

// takeSymbol gives an entry the actions of its block, and reports whether the
// header agrees. If it does not, a destroy on either line stands.
func takeSymbol(entry *plan.Change, h header, o opening) bool {
	stated, shown := entry.Actions, actionsOf(o.symbol)
	switch {
	case strings.HasSuffix(h.phrase, "the existing object will not be destroyed"):
		entry.Actions = actionsOf("+/.")
		return true
	case shown == nil && stated.NoOp():
		entry.Actions = tfjson.Actions{"unknown"}
		return false
	case shown == nil:
		return false
	}
	entry.Actions = shown
	fits := slices.Equal(stated, shown) || stated.Replace() && entry.Replaces() || h.phrase == wasDeferred
	if !fits && (shown.NoOp() || slices.Contains(stated, tfjson.ActionDelete)) {
		entry.Actions = stated
	}
	return fits && entry.Address.Resource == o.resource
}

// readBlock reads the values of an entry.
func (s *stream) readBlock(d *draft, entry *plan.Change, o opening) {
	s.at++
	b := newBody(&s.cursor, entry.Address.Text, o.column)
	sign := byte(edited)
	switch actions := entry.Actions; {
	case actions.Create(), actions.Read(), entry.Does(plan.ActionInvoke):
		sign = added
	case actions.Delete(), actions.Forget():
		sign = removed
	}
	values := b.block(sign, o.rest, true)
	if entry.Does(plan.ActionInvoke) {
		values.new = *cmp.Or(values.new.Get("config").At(plan.Path{plan.Index(0)}), &values.new)
	}
	// The header of a plain import leaves out the id that was asked for.
	if entry.Importing != nil && entry.Importing.Len() == 0 && values.new.Get("id").Is(plan.String) && !values.new.Get("id").Sensitive {
		entry.Importing = new(object(*values.new.Get("id")))
	}
	entry.ReplacePaths = b.triggers
	// Terraform leaves the mark off this attribute where it holds a tuple.
	const unmarked = "triggers_replace"
	if entry.Type == "terraform_data" && entry.Replaces() && b.triggers == nil && !values.old.Get(unmarked).Equal(values.new.Get(unmarked)) &&
		entry.Reason != tfjson.ActionReasonReplaceBecauseTainted {
		entry.ReplacePaths = []plan.Path{{plan.Attr(unmarked)}}
	}
	entry.SetPrinted(&values.old, &values.new)
	b.report(d)
	d.endsAt = s.at
}

// readInvocation reads an action, which stands below the change that triggers it,
// or after the Plan: line if it was asked for with -invoke.
func (s *stream) readInvocation(h header, o opening) {
	entry := &plan.Change{Address: addr.Parse(h.address), Actions: tfjson.Actions{plan.ActionInvoke}}
	entry.Type, _, _ = strings.Cut(strings.TrimPrefix(o.resource, "action."), ".")
	if s.last() == nil {
		s.begin()
	}
	d := s.last()
	if !d.isEnded && len(d.Resources) > 0 {
		entry.InvokedBy = d.Resources[len(d.Resources)-1].Address.Text
	}
	s.readBlock(d, entry, o)
	d.Invocations = append(d.Invocations, entry)
}

const outputsHeading = "Changes to Outputs:"

// readOutputs reads up to the first line that is empty, or not indented.
func (s *stream) readOutputs() {
	indent, d := indentOf(s.lines[s.at-1].text), s.last()
	isText := func(l line) bool { return strings.TrimSpace(l.text) != "" }
	if d == nil || d.Outputs != nil || d.isEnded && (d.endsAt == 0 || slices.ContainsFunc(s.lines[d.endsAt:s.at-1], isText)) {
		s.begin()
		d = s.last()
	}
	b := newBody(&s.cursor, "the outputs", indent)
	for l := s.peek(); isText(l) && (isAssignment(l) || l.signed().sign == unsigned && indentOf(l.text) > indent); l = s.peek() {
		s.at++
		item := l.signed()
		name, rest, hasKey := cutKey(item.rest)
		if !hasKey {
			if !b.readWarning(item.rest) {
				d.stray(l.number)
			}
			continue
		}
		entry := &plan.Change{Address: addr.Parse("output." + name), Actions: actionsOf(strings.TrimSpace(string(item.sign)))}
		b.address, b.secrets = entry.Address.Text, 0
		values := b.value(item, rest)
		entry.SetPrinted(&values.old, &values.new)
		d.Outputs = append(d.Outputs, entry)
	}
	b.report(d)
}
