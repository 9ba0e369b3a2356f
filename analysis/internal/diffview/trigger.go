package diffview

import (
	"slices"

	tfjson "github.com/hashicorp/terraform-json"

	"planreview/analysis/internal/delta"
	"planreview/analysis/internal/plan"
	"planreview/analysis/internal/provider"
	"planreview/analysis/report"
)

// trigger is a report's trigger, with the path that it was made from.
type trigger struct {
	report.Trigger
	path plan.Path
}

// triggers returns what forces a replacement, the sure ones first.
func (c *comparison) triggers(edits []*delta.Node) []trigger {
	entry := c.change.Entry
	if !entry.Replaces() {
		return nil
	}
	var found []trigger
	if text := reasonText(entry.Reason); text != "" {
		found = append(found, trigger{Trigger: report.Trigger{Text: text}})
	}
	seen := map[string]bool{}
	for _, path := range entry.ReplacePaths {
		path = outsideSecrets(outsideSecrets(path, c.tree.Old), c.tree.New)
		if name := path.String(); !seen[name] {
			seen[name] = true
			found = append(found, c.triggerAt(path, false))
		}
	}
	if len(found) == 0 {
		found = c.inferTriggers(edits)
	}
	slices.SortStableFunc(found, func(a, b trigger) int { return rank(a.Unknown) - rank(b.Unknown) })
	return found
}

func rank(later bool) int {
	if later {
		return 1
	}
	return 0
}

func reasonText(reason tfjson.ActionReason) string {
	switch reason {
	case "", tfjson.ActionReasonReplaceBecauseCannotUpdate:
		return ""
	case tfjson.ActionReasonReplaceBecauseTainted:
		return "tainted, so it is replaced"
	case tfjson.ActionReasonReplaceByRequest:
		return "replacement requested with -replace"
	case tfjson.ActionReasonReplaceByTriggers:
		return "replace_triggered_by forces replacement"
	}
	return "replaced for the reason " + string(reason)
}

// outsideSecrets cuts path where it enters a sensitive value.
func outsideSecrets(path plan.Path, v *plan.Value) plan.Path {
	for i := range path {
		if v = v.At(path[i : i+1]); v != nil && v.Sensitive {
			return path[:i+1]
		}
	}
	return path
}

func (c *comparison) triggerAt(path plan.Path, inferred bool) trigger {
	found := report.Trigger{Path: c.plan.Secrets.Path(path), Inferred: inferred}
	if planned := c.tree.New.At(path); planned.HasUnknown() {
		compared := c.tree.CompareAt(path, c.tree.Old.At(path), planned)
		found.Unknown = !compared.DiffersForSure()
	}
	found.Text = describeTrigger(found)
	if found.Path != "" {
		found.Text = found.Path + " " + found.Text
	}
	return trigger{found, path}
}

func describeTrigger(t report.Trigger) string {
	switch {
	case t.Inferred && t.Unknown:
		return "may force replacement (inferred; only unknown, may not differ)"
	case t.Inferred:
		return "may force replacement (inferred)"
	case t.Unknown:
		return "forces replacement (only unknown, may not differ)"
	}
	return "forces replacement"
}

// inferTriggers names the candidates on a plan that records no trigger: the
// attributes that differ, unless the provider computes them.
func (c *comparison) inferTriggers(edits []*delta.Node) []trigger {
	var found, weak []trigger
	for _, e := range edits {
		if e.Verdict != delta.Edited {
			continue
		}
		candidate := c.triggerAt(plan.Path{plan.Attr(e.Key)}, true)
		isConfigured := c.change.Block == nil || c.change.Block.Arguments[e.Key] != nil
		switch {
		case candidate.Unknown && !isConfigured:
		case provider.IsTags(e.Key), delta.IsEmpty(e.Old) && c.isPerhapsComputed(e):
			weak = append(weak, candidate)
		default:
			found = append(found, candidate)
		}
	}
	// Tags seldom force anything, and what was unset probably still is.
	switch {
	case len(found) > 0:
		return found
	case len(weak) > 0:
		return weak
	}
	return []trigger{{Trigger: report.Trigger{Inferred: true, Text: "nothing configured differs, so probably tainted (inferred)"}}}
}
