package access

import (
	"iter"
	"slices"
	"strings"

	"planreview/analysis/internal/hazard/policy"
	"planreview/analysis/internal/hazard/rule"
	"planreview/analysis/internal/plan"
	"planreview/analysis/report"
)

// PolicyWidened finds an AWS policy that allows more than it did, and a new one
// that is open to anyone.
var PolicyWidened = rule.Rule{Name: "policy-widened", Kind: report.Access, OnChange: policyWidened}

// privateByPlace lists the types in whose policy "*" means only those who can
// reach the object anyway.
var privateByPlace = []string{"aws_vpc_endpoint", "aws_vpc_endpoint_policy", "aws_efs_file_system_policy"}

func policyWidened(c *rule.Change) *report.Finding {
	if finding := hiddenGain(c); finding != nil {
		return finding
	}
	isNew := c.Shown.Action == report.Create
	if isNew && (!c.Entry.AfterMentions("Principal") || !c.Entry.AfterMentions(`\"*\"`)) {
		return nil
	}
	var worst *report.Finding
	for attribute, documents := range editedPolicies(c) {
		gains := policy.Compare(documents[0], documents[1])
		if slices.Contains(privateByPlace, c.Type()) {
			gains.Public = nil
		}
		if isNew {
			gains = policy.Gains{Public: gains.Public}
		}
		if finding := describeGains(c, attribute, gains); finding != nil && (worst == nil || finding.Severity == report.High) {
			worst = finding
		}
	}
	return worst
}

// editedPolicies yields the old and the planned document of each policy
// attribute that changes to a known value.
func editedPolicies(c *rule.Change) iter.Seq2[string, [2]policy.Document] {
	return func(yield func(string, [2]policy.Document) bool) {
		if !c.Writes() || !strings.HasPrefix(c.Type(), "aws_") || !c.Entry.AfterMentions("Statement") {
			return
		}
		for planned := range c.After().All() {
			old := c.Before().Get(planned.Key)
			if !strings.Contains(planned.Key, "polic") || planned.HasUnknown() || planned.Equal(old) {
				continue
			}
			was, _ := policy.Parse(old)
			if will, ok := policy.Parse(planned); ok && !yield(planned.Key, [2]policy.Document{was, will}) {
				return
			}
		}
	}
}

func describeGains(c *rule.Change, attribute string, gains policy.Gains) *report.Finding {
	isEverything := func(v *plan.Value) bool { return v.Text == "*" || v.Text == "*:*" || v.Text == "iam:*" }
	actionSeverity := report.Medium
	if slices.ContainsFunc(gains.Actions, isEverything) {
		actionSeverity = report.High
	}
	var finding *report.Finding
	for _, kind := range []struct {
		values      []*plan.Value
		severity    report.Severity
		title, text string
	}{
		{gains.Public, report.High, "Policy opens to anyone", "Anyone, with no condition, is now allowed "},
		{gains.Actions, actionSeverity, "Policy gains actions", "It now allows "},
		{gains.Principals, report.Medium, "Policy gains principals", "It now admits "},
		{gains.Resources, report.Medium, "Policy covers more resources", "It now covers "},
		{gains.Undenied, report.Medium, "Policy denies less", "It denies less widely: "},
		{gains.Loosened, report.Low, "Policy's conditions admit more", "Its conditions admit more for "},
	} {
		if len(kind.values) == 0 {
			continue
		}
		sentence := kind.text + c.Plan.Words(kind.values) + "."
		if finding == nil {
			finding = &report.Finding{
				Severity: kind.severity, Confidence: report.Proven, Attribute: attribute, Title: kind.title, Message: sentence,
				Evidence: []string{"The old and new statements of " + attribute + " were compared, wildcards included."},
				Remedy:   needed, Source: c.Snippet(attribute),
			}
		} else {
			finding.Evidence = append(finding.Evidence, sentence)
		}
	}
	return finding
}

const needed = "Check that each of these is meant, and no wider than it has to be."
