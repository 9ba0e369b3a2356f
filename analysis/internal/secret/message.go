package secret

import (
	"regexp"
	"slices"
	"strings"

	"planreview/analysis/internal/plan"
)

var (
	// quotation is a quoted string, with the colon that would make it a key, or
	// a number as Terraform prints one.
	quotation = regexp.MustCompile(`"((?:[^"\\\n]|\\.)+)"(:cty\.)?|\B'([^'\n]+)'\B|cty\.(?:Must)?(?:Number\w*|Parse\w*)Val\(([^)"]+)\)`)
	// quotedSetting is a name and its value, as errors quote requests.
	quotedSetting = regexp.MustCompile(`([\w-]+)"?\s*[:=]\s*(?:cty\.StringVal\()?(?:"((?:[^"\\]|\\.)+)"|'([^']+)')|([\w-]+)=([^\s"',;&]+)`)
)

// Message covers the secrets in an error about an entry, which may be nil. An
// apply learns values that the plan never held, so beside the known secrets it
// covers what has a secret's name, and what is quoted where a secret may stand:
// in an error about an attribute that holds one, or about an entry that has a
// sensitive value yet to be learned.
func (m *Masker) Message(text string, entry *plan.Change, attribute string) string {
	ranges := m.Find(plan.Text(text))
	for _, match := range quotedSetting.FindAllStringSubmatchIndex(text, -1) {
		groups := groupsOf(match)
		if (released{broad: true}).isName(text[groups[0].Start:groups[0].End]) {
			ranges = append(ranges, groups[1])
		}
	}
	ranges = append(ranges, matchedRanges(text, urlPassword)...)
	isSecret := m.quotationsOf(entry, attribute)
	for _, match := range quotation.FindAllStringSubmatchIndex(text, -1) {
		if groups := groupsOf(match); len(groups) == 1 && isSecret(text[groups[0].Start:groups[0].End]) {
			ranges = append(ranges, groups[0])
		}
	}
	return cover(text, merge(ranges))
}

// quotationsOf returns a test for whether a quoted text may be a secret.
func (m *Masker) quotationsOf(entry *plan.Change, attribute string) func(string) bool {
	isSuspect := released{broad: true}.isName(attribute)
	if entry == nil {
		return func(string) bool { return isSuspect }
	}
	before, after := m.Values(entry)
	isSuspect = isSuspect || m.Holds(before.Get(attribute)) || m.Holds(after.Get(attribute)) ||
		attribute == "" && after.Any(func(v *plan.Value) bool { return v.Sensitive && v.Kind == plan.Unknown })
	var hidden, shown []string
	for _, v := range []*plan.Value{before, after} {
		for leaf := range v.Scalars() {
			if leaf.Sensitive {
				hidden = append(hidden, string(leaf.Text))
			} else {
				shown = append(shown, string(leaf.Text))
			}
		}
	}
	return func(quoted string) bool {
		isHarmless := slices.Contains(shown, quoted) || strings.Contains(entry.Address.Text, `"`+quoted+`"`) || quoted == entry.Provider
		return slices.Contains(hidden, quoted) || isSuspect && !isHarmless
	}
}
