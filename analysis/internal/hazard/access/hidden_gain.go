package access

import (
	"planreview/analysis/internal/hazard/policy"
	"planreview/analysis/internal/hazard/rule"
	"planreview/analysis/report"
)

// hiddenGain finds a permission behind "(known after apply)", in the known
// arguments of the deferred read that will render the policy.
func hiddenGain(c *rule.Change) *report.Finding {
	for _, edit := range c.Shown.HiddenEdits {
		read := c.Plan.Resource(edit.Read)
		if read == nil || len(edit.Added) == 0 {
			continue
		}
		old, _ := policy.Parse(c.Before().Get(edit.Attribute))
		gains := policy.Compare(old, policy.FromBlocks(read.After().Get("statement")))
		// A denial or a condition that seems gone may only be unknown.
		gains.Undenied, gains.Loosened, gains.Unbounded, gains.Strangers = nil, nil, nil, nil
		if c.Before().Get(edit.Attribute).HasSensitive() {
			read.After().MarkSensitive()
		}
		if finding := describeGains(c, edit.Attribute, gains); finding != nil {
			finding.Confidence, finding.Upstream = report.Likely, edit.Read
			finding.Message += " The plan shows only (known after apply)."
			finding.Evidence[0] = "The old " + edit.Attribute + " was compared with the known arguments of " + edit.Read + "."
			return finding
		}
	}
	return nil
}
