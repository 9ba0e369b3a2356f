package failure

import (
	"slices"

	"planreview/analysis/internal/hazard/rule"
	"planreview/analysis/internal/plan"
	"planreview/analysis/internal/provider"
	"planreview/analysis/report"
)

// DeleteInUse finds an object that is destroyed while another still uses it.
var DeleteInUse = rule.Rule{Name: "delete-in-use", Kind: report.ApplyFailure, OnChange: deleteInUse}

func deleteInUse(c *rule.Change) *report.Finding {
	if !c.Destroys() || c.Shown.CreateFirst || c.Shown.Deposed != "" || !provider.MayRefuseInUse(c.Type()) || !c.Deletes() {
		return nil
	}
	var users []string
	for _, holder := range c.Holders(func(h *rule.Holder) bool { return provider.CanUse(h.Entry.Type) }, "id", "arn", "self_link") {
		if !provider.IsChild(holder.Entry.Type, c.Type()) && usesAtDelete(c, holder) {
			users = append(users, holder.Address())
		}
	}
	if len(users) == 0 {
		return nil
	}
	slices.Sort(users)
	users = slices.Compact(users)
	finding := &report.Finding{
		Severity: report.High, Confidence: report.Possible, Attribute: c.ForcingAttribute(), Upstream: users[0],
		Title:    "the object is still in use",
		Message:  "The service refuses the delete while it is used by " + rule.List(users) + ".",
		Evidence: append(c.WhyDestroyed(), "What uses it is not destroyed, and is not updated before the delete."),
		Remedy:   "First stop using it, in a separate apply.",
	}
	if !provider.RefusesInUse(c.Type()) {
		finding.Severity = report.Medium
		finding.Message = "It is still used by " + rule.List(users) + ". The service may refuse the delete, or leave that without it."
	}
	if c.Creates() && !c.IsPublished() {
		finding.Remedy = "Set create_before_destroy."
		if naming, keeps := c.KeepsName(); keeps {
			finding.Remedy = "Set create_before_destroy, and give the new object another " + naming.Name + "."
		}
	}
	return finding
}

// usesAtDelete reports whether the holder's own configuration ties it to the object when that is deleted.
func usesAtDelete(c *rule.Change, holder *rule.Holder) bool {
	isHeld := func(v *plan.Value) bool { return v.Scalar().Lower() == holder.Held }
	if holder.Entry.Actions.Update() && !holder.Entry.AfterAt(plan.Path{plan.Attr(holder.Attribute)}).Any(isHeld) {
		// The plan does not say whether a plain delete waits for its users' updates.
		return c.Creates()
	}
	// What no argument sets only reports on others, as a network lists its subnets. A dynamic
	// block is missing from the JSON too, so its member's name has to tell.
	block := c.Plan.Block(holder.Entry.Address)
	if block == nil || block.Arguments[holder.Attribute] != nil {
		return true
	}
	isInBlock := holder.Member != holder.Attribute && !provider.HasPart(holder.Entry.Type, holder.Attribute)
	return isInBlock && provider.RefusesInUse(c.Type()) && provider.EndsAlike(holder.Member, c.Type())
}
