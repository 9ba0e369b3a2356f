package secret

import (
	"slices"
	"strconv"
	"strings"

	"planreview/analysis/internal/plan"
)

// All returns every secret that bears on the apply, with a name for its place,
// in a fixed order, for the slow hash: those of variables and the configuration,
// and each attribute of a change that holds one. What only the state holds is
// left out, or a lookup of a short-lived token would void every approval.
//
// It parses the changes anew, so call it only when the hash is needed.
func (m *Masker) All() []string {
	all := slices.Clone(m.settings)
	for entry := range m.entries() {
		if !entry.Matters() {
			continue
		}
		before, after := m.Values(entry)
		place := entry.Address.Text + " " + entry.Deposed
		all = m.appendSecrets(all, place+" before ", before)
		all = m.appendSecrets(all, place+" after ", after)
	}
	return all
}

// Any reports whether the plan has a secret at all.
func (m *Masker) Any() bool { return len(m.index.patterns)+len(m.settings)+len(m.marked) > 0 }

func (m *Masker) appendSecrets(all []string, place string, v *plan.Value) []string {
	if v.Sensitive {
		return append(all, place+exact(v))
	}
	for attribute := range v.All() {
		if m.Holds(attribute) {
			all = append(all, place+attribute.Key+"="+exact(attribute))
		}
	}
	return all
}

// exact writes a value unmasked, and so that no two values read alike.
func exact(v *plan.Value) string {
	var text strings.Builder
	v.Any(func(item *plan.Value) bool {
		text.WriteString(strconv.Itoa(int(item.Kind)) + strconv.Quote(item.Key) + strconv.Quote(item.Text) + strconv.Itoa(item.Len()) + ";")
		return false
	})
	return text.String()
}
