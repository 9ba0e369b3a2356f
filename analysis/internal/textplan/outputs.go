package textplan

import (
	"slices"
	"strings"

	"planreview/analysis/internal/addr"
	"planreview/analysis/internal/plan"
)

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
	d.flaws = append(d.flaws, b.flaws()...)
}
