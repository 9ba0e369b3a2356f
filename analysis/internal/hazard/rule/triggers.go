package rule

import (
	"cmp"
	"slices"
	"strings"

	tfjson "github.com/hashicorp/terraform-json"

	"planreview/analysis/internal/plan"
	"planreview/analysis/report"
)

var deleteReasons = map[tfjson.ActionReason]string{
	tfjson.ActionReasonDeleteBecauseNoResourceConfig: "Its block is gone from the configuration.",
	tfjson.ActionReasonDeleteBecauseNoModule:         "Its module is no longer called.",
	tfjson.ActionReasonDeleteBecauseCountIndex:       "count no longer reaches its index.",
	tfjson.ActionReasonDeleteBecauseEachKey:          "for_each no longer has its key.",
	tfjson.ActionReasonDeleteBecauseWrongRepetition:  "Its block has gained or lost count or for_each.",
}

// WhyDestroyed tells, as lines of evidence, why an object is destroyed or replaced.
func (c *Change) WhyDestroyed() (evidence []string) {
	if c.IsDrift() {
		return []string{"The refresh did not find it."}
	}
	if !c.Creates() {
		evidence = []string{cmp.Or(deleteReasons[c.Entry.Reason], "The plan deletes it.")}
	}
	for _, trigger := range c.Shown.Triggers {
		evidence = append(evidence, trigger.Text+".")
	}
	if c.CanBeKept() {
		evidence = append(evidence, "Its values now belong to "+c.BelongsAt+", so it could be kept.")
	}
	return evidence
}

// ForcedBy reports whether a top-level attribute is among what forces the replacement.
func (c *Change) ForcedBy(attribute string) bool {
	return slices.ContainsFunc(c.Shown.Triggers, func(t report.Trigger) bool { return Attribute(t.Path) == attribute })
}

// ForcingAttribute returns the first attribute that forces the replacement, or "".
func (c *Change) ForcingAttribute() string {
	if len(c.Shown.Triggers) == 0 {
		return ""
	}
	return Attribute(c.Shown.Triggers[0].Path)
}

// ForcedOnlyByUnknowns reports whether nothing forces the replacement but values
// that may turn out the same.
func (c *Change) ForcedOnlyByUnknowns() bool {
	return len(c.Shown.Triggers) > 0 && !slices.ContainsFunc(c.Shown.Triggers, func(t report.Trigger) bool { return !t.Unknown })
}

// ForcedOnlyByCase reports whether nothing forces the replacement but the
// letter case of its values.
func (c *Change) ForcedOnlyByCase() bool {
	isOther := func(t report.Trigger) bool { return t.Unknown || t.Path == "" }
	if len(c.Entry.ReplacePaths) == 0 || slices.ContainsFunc(c.Shown.Triggers, isOther) {
		return false
	}
	return !slices.ContainsFunc(c.Entry.ReplacePaths, func(path plan.Path) bool {
		old, planned := c.Before().At(path), c.After().At(path)
		return old.HasSensitive() || old.Equal(planned) || !equalFold(old, planned)
	})
}

func equalFold(a, b *plan.Value) bool {
	if a.Len() == 0 || b.Len() == 0 {
		return a.Equal(b) || a.Is(plan.String) && b.Is(plan.String) && strings.EqualFold(string(a.Text), string(b.Text))
	}
	return slices.EqualFunc(a.Items, b.Items, func(x, y plan.Value) bool { return x.Key == y.Key && equalFold(&x, &y) })
}
