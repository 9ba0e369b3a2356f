package cause

import (
	"slices"
	"strings"

	"planreview/analysis/report"
)

// markProbablyUnchanged marks the changes whose every edit is a known value
// turned unknown, by something that is expected to come out as it was.
func (s *Search) markProbablyUnchanged() {
	steadyReads := map[*node]bool{}
	for _, n := range s.nodes {
		if !n.does(report.Update) && !n.does(report.Replace) || n.mayDiffer || n.Entry.Importing != nil {
			continue
		}
		n.Shown.ProbablyUnchanged = !slices.ContainsFunc(n.edits, func(e *edit) bool {
			if !e.isExplained() {
				// The provider's own unknowns follow from the change, and prove nothing.
				return e.forcesReplacement() || e.turnsUnknown() && !e.doubtful && len(s.sourcesOf(e).Targets) > 0
			}
			hasKnownPart := len(e.new) > 0
			return !e.turnsUnknown() || hasKnownPart || !s.isSteady(e, e, steadyReads)
		})
	}
}

// isSteady reports whether all that e waits for should come out as before, as
// far as consumer's old value shows.
func (s *Search) isSteady(e, consumer *edit, reads map[*node]bool) bool {
	return !slices.ContainsFunc(e.links, func(l link) bool {
		switch {
		case l.from == nil || l.confidence == report.Possible:
			return true
		case l.from.does(report.Read):
			return !s.isSteadyRead(l.from, consumer, reads)
		case e.form == whole:
			return !l.from.does(report.Update) || mayAlterResult(l.from, e.node, consumer)
		}
		return !keepsARN(l.from, l.attribute, consumer)
	})
}

func (s *Search) isSteadyRead(read *node, consumer *edit, visiting map[*node]bool) bool {
	if visiting[read] || len(visiting) > mostCauses {
		return false
	}
	visiting[read] = true
	defer delete(visiting, read)
	return !slices.ContainsFunc(read.edits, func(e *edit) bool {
		return e.form == unknown && !e.isExplained() || !s.isSteady(e, consumer, visiting)
	})
}

// mayAlterResult reports whether a lookup may return the very thing that an
// update changes.
func mayAlterResult(updated, read *node, consumer *edit) bool {
	if renders(read.Block) {
		return false
	}
	return slices.ContainsFunc(updated.edits, func(e *edit) bool {
		isSameKind := strings.HasPrefix(read.Entry.Type, updated.Entry.Type) || strings.HasPrefix(updated.Entry.Type, read.Entry.Type)
		isHeld := slices.ContainsFunc(e.old, func(text string) bool { return holds(consumer.old, text) })
		// A tag matters only to a lookup that lists objects, since it may filter by it.
		matters := mirrored(e.attribute()) == "" && (tagNoun(e) == "" || strings.HasSuffix(read.Entry.Type, "s"))
		return isHeld || isSameKind && matters
	})
}

// keepsARN reports whether an attribute is an ARN made from a name, and the
// object is made again under that name.
func keepsARN(n *node, attribute string, consumer *edit) bool {
	if attribute != "arn" || !n.reborn && !n.does(report.Replace) {
		return false
	}
	at := slices.IndexFunc(n.unknowns, func(old oldValue) bool { return old.attribute == attribute })
	name := n.plannedName
	altersARN := func(e *edit) bool { return e.attribute() == "path" || e.attribute() == "region" }
	if at < 0 || name == "" || slices.ContainsFunc(n.edits, altersARN) {
		return false
	}
	arn := n.unknowns[at].text
	return holds(consumer.old, arn) && (strings.HasSuffix(arn, ":"+name) || strings.HasSuffix(arn, "/"+name))
}
