package diffview

import (
	"fmt"
	"slices"
	"strings"

	"planreview/analysis/internal/plan"
	"planreview/analysis/internal/provider"
	"planreview/analysis/report"
)

// namesInSummary is as many attributes as a row of a list has room for.
const namesInSummary = 3

// summary names what changes in an object that stays or is replaced.
func (c *comparison) summary(before, after *plan.Value, edits []edit, forcing []trigger) string {
	shown := c.change.Shown
	if shown.Subject == report.Output || shown.Action != report.Update && shown.Action != report.Replace {
		return ""
	}
	names := c.summaryNames(edits, forcing)
	switch {
	case len(names) == 0 && shown.Action == report.Replace:
		return "no known value differs"
	case len(names) == 0:
		return c.summaryWithoutEdits(before, after)
	case len(names) == 1 && isTags(names[0]):
		return names[0] + " only"
	case len(names) > namesInSummary:
		return fmt.Sprintf("%s and %d more", strings.Join(names[:namesInSummary], ", "), len(names)-namesInSummary)
	}
	return strings.Join(names, ", ")
}

// summaryNames lists triggers, then other edits, then tags. On an update, what
// the provider computes anew comes last, where it would else read "tags only":
// a new version or address is more than a tag.
func (c *comparison) summaryNames(edits []edit, forcing []trigger) []string {
	var triggers, others, tags, recomputed []string
	for _, e := range edits {
		original := provider.Mirrored(e.name)
		switch {
		case slices.ContainsFunc(forcing, func(t trigger) bool { return t.path.Attribute() == e.name }):
			triggers = append(triggers, e.name)
		case len(forcing) > 0 && c.isPerhapsComputed(e):
		case e.verdict == computed:
			if c.change.Shown.Action == report.Update && original == "" {
				recomputed = append(recomputed, e.name)
			}
		case isTags(original):
			tags = append(tags, original)
		case isTags(e.name):
			tags = append(tags, e.name)
		default:
			others = append(others, e.name)
		}
	}
	if len(others) > 0 {
		recomputed = nil
	}
	slices.Sort(tags)
	return slices.Concat(triggers, others, slices.Compact(tags), recomputed)
}

func (c *comparison) summaryWithoutEdits(before, after *plan.Value) string {
	isRemarked := false
	c.markChanges(func(bool) { isRemarked = true })
	switch verdict := c.judge(before, after); {
	case verdict == computed:
		return "computed values only"
	case verdict == edited:
		return "value"
	case isRemarked:
		return "sensitivity only"
	case verdict == noise:
		return "null or empty only"
	}
	return "no visible difference"
}

// markChanges calls found at each value of an update that the plan marks as
// sensitive on one side only. Drift's marks differ without meaning anything.
func (c *comparison) markChanges(found func(isNowSensitive bool)) {
	entry, shown := c.change.Entry, c.change.Shown
	if shown.Action == report.Update && shown.Subject != report.Drift && entry.HasMarks() {
		c.compareMarks(entry.Before(), entry.After(), found)
	}
}

func (c *comparison) compareMarks(old, planned *plan.Value, found func(isNowSensitive bool)) {
	switch {
	case old.Is(plan.Null) || planned.Is(plan.Null) || planned.Is(plan.Unknown):
	case old.Sensitive != planned.Sensitive:
		found(planned.Sensitive)
	case !old.Sensitive && (old.Kind == plan.Object || old.Len() == planned.Len()):
		for i := range planned.Items {
			step := stepTo(planned, i)
			c.enter(step)
			c.compareMarks(old.At(plan.Path{step}), &planned.Items[i], found)
			c.leave()
		}
	}
}

func isTags(name string) bool {
	return name == "tags" || name == "tags_all" || name == "labels" || name == "effective_labels" || name == "terraform_labels"
}
