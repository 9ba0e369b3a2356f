package team

import (
	"regexp"
	"slices"
	"strings"

	"planreview/analysis/internal/addr"
	"planreview/analysis/report"
)

// filter picks changes. A part that is nil picks all.
type filter struct {
	types, addresses, units *regexp.Regexp
	actions                 []report.Action
}

// wildcards matches any of the patterns, in which only * is special. Addresses
// are full of the characters that globs and regular expressions use.
func wildcards(patterns []string) (*regexp.Regexp, error) {
	if patterns == nil {
		return nil, nil
	}
	quoted := make([]string, len(patterns))
	for i, pattern := range patterns {
		quoted[i] = strings.ReplaceAll(regexp.QuoteMeta(pattern), `\*`, ".*")
	}
	return regexp.Compile("(?s)^(?:" + strings.Join(quoted, "|") + ")$")
}

func matches(patterns *regexp.Regexp, text string) bool {
	return patterns == nil || patterns.MatchString(text)
}

// picks reports whether the change at the address passes all but the units.
func (f filter) picks(c *report.Change, address string) bool {
	return matches(f.types, c.Type) &&
		(f.actions == nil || slices.Contains(f.actions, c.Action)) &&
		(matches(f.addresses, address) || matches(f.addresses, addr.Parse(address).Unkeyed()))
}

// covers reports whether the filter surely picks the change. A nil change stands
// for the whole plan, which only a filter on units can pick.
func (f filter) covers(c *report.Change, unit string) bool {
	if f.units != nil && (unit == "" || !f.units.MatchString(unit)) {
		return false
	}
	if c == nil {
		return f.types == nil && f.addresses == nil && f.actions == nil
	}
	return f.picks(c, c.Address)
}
