package loss

import (
	"planreview/analysis/internal/hazard/catalog"
	"planreview/analysis/internal/hazard/rule"
	"planreview/analysis/internal/plan"
	"planreview/analysis/report"
)

// DataDestroyed finds the destruction or replacement of something that holds data.
var DataDestroyed = rule.Rule{Name: "data-destroyed", Kind: report.DataLoss, OnChange: dataDestroyed}

func dataDestroyed(c *rule.Change) *report.Finding {
	if !c.Destroys() {
		return nil
	}
	store, ok := storeOf(c)
	if !ok || keepsData(c.Before(), store) {
		return nil
	}
	finding := &report.Finding{
		Severity: store.Severity, Confidence: report.Proven, Attribute: c.ForcingAttribute(),
		Title:    rule.Capital(store.Noun) + " " + c.Fate(),
		Message:  "The " + store.Noun + " is destroyed with what it holds.",
		Evidence: append(c.WhyDestroyed(), safeguards(c, store)...),
		Remedy:   "Save what is still needed. To stop managing it and keep it, use a removed block.",
		Source:   c.Snippet(c.ForcingAttribute()),
	}
	switch {
	case c.Shown.Deposed != "":
		finding.Severity, finding.Title = report.Medium, "Leftover "+store.Noun+" destroyed"
		finding.Message = "An old " + store.Noun + " from an earlier replacement is destroyed. The live one is not."
		finding.Remedy = "Check that its data was carried over."
		return finding
	case store.Holds:
		finding.Message = "The " + store.Noun + " is destroyed with all that is in it, even what this plan does not list."
	case c.Creates():
		finding.Message = "The " + store.Noun + " is destroyed. Its data is not carried over to the new one."
	}
	explainReplacement(c, finding)
	return finding
}

// storeOf also takes the deletion of a manifest for that of the object in it.
func storeOf(c *rule.Change) (catalog.Store, bool) {
	if path, isManifest := manifestKinds[c.Type()]; isManifest {
		store, ok := storesByKind[c.Before().Lookup(path).Scalar()]
		return store, ok
	}
	return catalog.StoreOf(c.Type())
}

func keepsData(object *plan.Value, store catalog.Store) bool {
	keep := object.Lookup(store.Keep)
	return keep.IsTrue() || keep.Scalar() == "Retain" || object.Get("deletion_policy").Scalar() == "ABANDON" ||
		!object.Lookup(store.Copy).IsZero()
}

// explainReplacement says where a replacement has a slighter cause than its
// effect, and how to avoid it.
func explainReplacement(c *rule.Change, finding *report.Finding) {
	if c.Creates() {
		finding.Remedy = "If that is not meant, undo what forces the replacement. If it is, copy the data first."
	}
	switch {
	case c.BelongsAt != "":
		finding.Remedy = "Keep it with a moved block: see the finding on the refactoring."
	case c.ForcedOnlyByCase():
		finding.Message += " Only letter case forces this."
		finding.Remedy = "Write " + finding.Attribute + " in the letter case that the state has."
	case c.ForcedOnlyByUnknowns():
		upstream := c.Upstream(finding.Attribute)
		upstream.Explain(finding)
		finding.Message += " Only an unknown value forces this."
		finding.Evidence = append(finding.Evidence, "It is destroyed even if "+finding.Attribute+" turns out the same.")
		// Applying a real upstream change first would only make the loss certain.
		if upstream.OnlyReads() {
			finding.Remedy = "The read is only deferred. Apply what it waits for first, and plan again."
			finding.Paste = upstream.Command()
		} else if finding.Upstream != "" {
			finding.Remedy = "If that is not meant, undo what changes " + finding.Upstream + ". If it is, copy the data first."
		}
	}
	for _, trap := range traps[catalog.Unversioned(c.Type())] {
		if c.BelongsAt == "" && (trap.attribute == "" && !c.Creates() || trap.attribute != "" && c.ForcedBy(trap.attribute)) {
			finding.Remedy, finding.Paste = trap.remedy, ""
		}
	}
}

// safeguards tells what protects the data, and what does not.
func safeguards(c *rule.Change, store catalog.Store) (evidence []string) {
	old := c.Before()
	setting := func(path string) string { return path + " is " + c.Plan.Show(old.Lookup(path)) }
	if protection, on := catalog.ActiveProtection(c.Type(), old); on {
		evidence = append(evidence, setting(protection.Path)+", so the delete should be refused.")
	} else if path := catalog.ProtectionSetting(old); path != "" {
		evidence = append(evidence, setting(path)+": it does not stop the delete.")
	}
	switch snapshot := store.Snapshot; {
	case old.Get(snapshot.Skip).IsTrue():
		evidence = append(evidence, setting(snapshot.Skip)+": no final snapshot is taken.")
	case !old.Get(snapshot.Name).IsZero():
		evidence = append(evidence, setting(snapshot.Name)+": a final snapshot is taken.")
	case snapshot.Name != "":
		evidence = append(evidence, snapshot.Name+" is not set: no final snapshot is taken.")
	}
	if force := old.Get(store.Force); force.IsTrue() {
		evidence = append(evidence, setting(store.Force)+": it is deleted even if it is not empty.")
	} else if force != nil {
		evidence = append(evidence, store.Force+" is off: the delete fails unless it is empty.")
	}
	if days, known := rule.Number(old.Get(store.Grace)); known && days == 0 {
		evidence = append(evidence, setting(store.Grace)+": the delete cannot be undone.")
	} else if known {
		evidence = append(evidence, setting(store.Grace)+": the delete can be undone for that many days.")
	}
	return append(evidence, providerSafeguard(c)...)
}

func providerSafeguard(c *rule.Change) []string {
	path, ok := providerSafeguards[c.Type()]
	if !ok {
		return nil
	}
	name := path[len(path)-1]
	for _, provider := range c.Plan.Providers {
		if setting := nested(&plan.Expr{Fields: provider.Arguments}, path); setting != nil && setting.Constant.Scalar() == "false" {
			return []string{"A provider block sets " + name + " to false: its contents do not stop the delete."}
		}
	}
	return []string{"Unless the provider's " + name + " is on, its contents do not stop the delete."}
}

func nested(expr *plan.Expr, path []string) *plan.Expr {
	for _, name := range path {
		if expr != nil && len(expr.Items) > 0 {
			expr = expr.Items[0]
		}
		if expr != nil {
			expr = expr.Fields[name]
		}
	}
	return expr
}
