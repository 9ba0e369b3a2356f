package analysis

import (
	"fmt"
	"slices"
	"strings"

	"planreview/analysis/internal/addr"
	"planreview/analysis/report"
)

// skip silences a rule, everywhere or at one address.
type skip struct{ rule, address string }

func parseSkips(values []string) ([]skip, error) {
	var skips []skip
	for _, value := range values {
		rule, address, hasAddress := strings.Cut(value, "=")
		if !slices.Contains(RuleNames(), rule) {
			return nil, fmt.Errorf("--skip-rule %s: no rule is called %q; the rules are %s",
				value, rule, strings.Join(RuleNames(), ", "))
		}
		// An unset shell variable must not silence the rule everywhere.
		if hasAddress && address == "" {
			return nil, fmt.Errorf("--skip-rule %s: the address is empty; drop the \"=\" to skip the rule everywhere", value)
		}
		skips = append(skips, skip{rule, address})
	}
	return skips, nil
}

func (s skip) covers(finding *report.Finding) bool {
	if finding.Rule != s.rule {
		return false
	}
	if s.address == "" {
		return true
	}
	if finding.Change == nil {
		return false
	}
	address, _ := strings.CutPrefix(s.address, finding.Unit.Name+":")
	return address == finding.Change.Address || address == addr.Parse(finding.Change.Address).Unkeyed()
}

// idleSkips warns of each skip whose address has no such finding: it is mistyped,
// or left over to silence a later one.
func idleSkips(skips []skip, findings []*report.Finding) (warnings []string) {
	for _, s := range skips {
		if s.address != "" && !slices.ContainsFunc(findings, s.covers) {
			warnings = append(warnings, fmt.Sprintf("--skip-rule %s=%s matches no finding: mend its address, or drop it", s.rule, s.address))
		}
	}
	return warnings
}
