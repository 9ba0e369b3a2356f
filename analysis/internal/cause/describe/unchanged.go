package describe

import (
	"cmp"
	"slices"
	"strings"

	"planreview/analysis/internal/cause/graph"
	"planreview/analysis/internal/cause/match"
	"planreview/analysis/internal/plan"
	"planreview/analysis/internal/provider"
	"planreview/analysis/report"
)

// isProbablyUnchanged reports whether c's every edit is a known value turned
// unknown, by something that is expected to come out as it was.
func isProbablyUnchanged(v *graph.View, c *graph.Change) bool {
	mayDiffer := slices.ContainsFunc(c.Renderings(), func(r graph.Rendering) bool { return !r.IsComparable || r.Differs() })
	if !c.Does(report.Update) && !c.Does(report.Replace) || mayDiffer || c.Import != nil || c.Entry.IsPrinted {
		return false
	}
	return !slices.ContainsFunc(c.Edits, func(e *graph.AttrChange) bool {
		if !e.IsExplained() {
			// The provider's own unknowns follow from the change, and prove nothing.
			return e.ForcesReplacement() || e.TurnsUnknown() && !e.MaybeProviderSet && len(v.Sources(e).Targets) > 0
		}
		hasKnownPart := len(e.New) > 0
		return !e.TurnsUnknown() || hasKnownPart || mayHideEdit(e) || !isSteady(e, e, nil)
	})
}

// mayHideEdit reports whether an unknown value could differ although all that it waits for stays.
func mayHideEdit(e *graph.AttrChange) bool {
	if u := e.Computation(); u != nil && (u.IsAsBefore || len(u.Edits) > 0 || !u.IsBlank) {
		return !u.IsAsBefore
	}
	if slices.ContainsFunc(e.Change.Renderings(), func(r graph.Rendering) bool { return r.Edit == e && r.IsComplete }) {
		return false
	}
	// An argument that takes an ARN, and held just the one that it waits for, has no room for more.
	return len(e.Old) != 1 || !strings.Contains(e.Attribute(), "arn") || slices.ContainsFunc(e.Links(), func(l *graph.Link) bool {
		return l.From == nil || !slices.Contains(l.From.Unknowns(), graph.OldValue{Attribute: l.Attribute, Text: e.Old[0]})
	})
}

// readsFollowed is the longest chain of reads that is followed.
const readsFollowed = 8

// isSteady reports whether all that e waits for should come out as before, as
// far as consumer's old value shows. Reads holds those that lie between the two.
func isSteady(e, consumer *graph.AttrChange, reads []*graph.Change) bool {
	return !slices.ContainsFunc(e.Links(), func(l *graph.Link) bool {
		switch from := l.From; {
		case from == nil || l.Evidence.Confidence == report.Possible:
			return true
		case from.Does(report.Read):
			return slices.Contains(reads, from) || len(reads) > readsFollowed || slices.ContainsFunc(from.Edits, func(wait *graph.AttrChange) bool {
				return wait.Form == graph.Unknown && !wait.IsExplained() || !isSteady(wait, consumer, append(reads, from))
			})
		case e.Form == graph.Whole:
			return !from.Does(report.Update) || mayAlterResult(from, e.Change, consumer)
		default:
			return l.Attribute != "arn" || !keepsARN(from, consumer)
		}
	})
}

// mayAlterResult reports whether a lookup may return the very thing that an
// update changes.
func mayAlterResult(updated, read *graph.Change, consumer *graph.AttrChange) bool {
	isSameKind := strings.HasPrefix(read.Entry.Type, updated.Entry.Type) || strings.HasPrefix(updated.Entry.Type, read.Entry.Type)
	return !graph.Renders(read.Block) && slices.ContainsFunc(updated.Edits, func(e *graph.AttrChange) bool {
		isHeld := slices.ContainsFunc(e.Old, func(text plan.Text) bool { return match.Holds(consumer.Old, text) })
		// A tag matters only to a lookup that lists objects, since it may filter by it.
		matters := !e.FromDefaults && provider.Mirrored(e.Attribute()) == "" && (e.TagNoun() == "" || strings.HasSuffix(read.Entry.Type, "s"))
		return isHeld || isSameKind && matters
	})
}

// keepsARN reports whether c's ARN is made from a name, and the object is made
// again under that name.
func keepsARN(c *graph.Change, consumer *graph.AttrChange) bool {
	at := slices.IndexFunc(c.Unknowns(), func(old graph.OldValue) bool { return old.Attribute == "arn" })
	if at < 0 || !c.IsRecreated() && !c.Does(report.Replace) || c.ChangesAt("path") || c.ChangesAt("region") {
		return false
	}
	after := c.Entry.After()
	arn, name := c.Unknowns()[at].Text, cmp.Or(after.Get("name").Scalar(), after.Get("bucket").Scalar(), after.Get("function_name").Scalar())
	return name != "" && match.Holds(consumer.Old, arn) && (arn.HasSuffix(":"+name) || arn.HasSuffix("/"+name))
}
