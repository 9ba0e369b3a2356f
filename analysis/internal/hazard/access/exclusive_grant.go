package access

import (
	"maps"
	"slices"

	"planreview/analysis/internal/hazard/rule"
	"planreview/analysis/report"
)

// ExclusiveGrant finds a change to a resource that owns a whole list of grants,
// and so revokes those that were made elsewhere.
var ExclusiveGrant = rule.Rule{Name: "exclusive-grant", Kind: report.Access, OnChange: exclusiveGrant}

var exclusiveGrants = map[string]struct {
	lists []string
	// over says what the resource owns, and additive is the type that does not.
	over, additive string
	severity       report.Severity
}{
	"aws_iam_policy_attachment": {
		[]string{"roles", "users", "groups"}, "attachment of this policy in the account", "aws_iam_role_policy_attachment", report.Medium,
	},
	"aws_iam_role_policy_attachments_exclusive": {
		[]string{"policy_arns"}, "managed policy of this role", "aws_iam_role_policy_attachment", report.Medium,
	},
	"aws_iam_role_policies_exclusive": {[]string{"policy_names"}, "inline policy of this role", "aws_iam_role_policy", report.Medium},
	"google_iam_binding":              {[]string{"members"}, "member of this role", "the matching _iam_member", report.Medium},
	"google_iam_policy":               {[]string{"policy_data"}, "grant on this object", "the matching _iam_member", report.High},
}

func exclusiveGrant(c *rule.Change) *report.Finding {
	known, ok := exclusiveGrants[family(c.Type())]
	if !ok {
		return nil
	}
	finding := &report.Finding{
		Severity: known.severity, Confidence: report.Possible, Attribute: known.lists[0],
		Title:    "Exclusive grant revokes others",
		Evidence: []string{"This type owns every " + known.over + ", whoever made it."},
		Remedy:   "List what must stay, or use " + known.additive + ", which only adds.",
	}
	switch {
	case c.Shown.Action == report.Create && !isFirstCreation(c, targets(c, known.lists)...):
		finding.Message = "It revokes every other " + known.over + ". The plan cannot list them."
	case c.Shown.Action == report.Delete && known.severity == report.High:
		finding.Confidence, finding.Message = report.Likely, "Destroying it revokes every "+known.over+"."
	case c.Updates():
		var revoked []string
		for _, attribute := range known.lists {
			revoked = append(revoked, revokedFrom(c, attribute, finding)...)
		}
		if len(revoked) == 0 {
			return nil
		}
		finding.Confidence, finding.Message = report.Proven, "It revokes the access of "+rule.List(revoked)+"."
	default:
		return nil
	}
	return finding
}

// targets lists the arguments that say what a grant applies to.
func targets(c *rule.Change, lists []string) []string {
	if c.Block == nil {
		return nil
	}
	return slices.DeleteFunc(slices.Collect(maps.Keys(c.Block.Arguments)), func(name string) bool { return slices.Contains(lists, name) })
}

// revokedFrom lists what an update takes out of a list, and raises the finding
// if someone else had put that there.
func revokedFrom(c *rule.Change, attribute string, finding *report.Finding) []string {
	if c.After().Get(attribute).HasUnknown() {
		return nil
	}
	list := members(attribute)
	old, planned := c.Before(), c.After()
	if embedded := old.Get(attribute).EmbeddedJSON(); embedded != nil {
		list, old, planned = members("bindings", "members", "role"), embedded, planned.Get(attribute).EmbeddedJSON()
	}
	revoked := list.beyond(c.Plan, old, planned)
	if c.Drift != nil && len(revoked) > 0 {
		saved, _ := c.Plan.Secrets.Values(c.Drift)
		if rule.Differ(saved.Get(attribute), c.Before().Get(attribute)) {
			finding.Severity, finding.Attribute = report.High, attribute
			finding.Evidence = append(finding.Evidence, attribute+" was changed outside this configuration since the last apply.")
		}
	}
	return revoked
}
