package exact

import (
	"slices"

	"planreview/analysis/internal/addr"
	"planreview/analysis/internal/cause/graph"
	"planreview/analysis/internal/config/diff"
	"planreview/analysis/internal/config/whatif"
	"planreview/analysis/report"
)

// keyOf returns the cause that an atom is.
func keyOf(v *graph.View, atom *whatif.Atom) graph.Key {
	if at := slices.IndexFunc(atom.Edits, (*diff.CodeEdit).SwapsModule); at >= 0 {
		if call := v.Trials.Call(atom.Edits[at].In); call != nil && v.Plan.Module(addr.Module(call.Module.Path)) != nil {
			return graph.Key{Kind: report.CauseModuleUpgrade, Name: string(call.Module.Path), Code: atom}
		}
	}
	return graph.Key{Kind: report.CauseEdit, Code: atom}
}

// Computed gives an edit of the plan the edits of the code that are seen to bring it about.
func Computed() graph.Step[graph.Computed] {
	return graph.Step[graph.Computed]{
		Name:  "computed edit",
		Doc:   "The computed causes are final. What earlier steps found only names them, or shows the way by which they arrive.",
		After: []string{"old code"},
		Run: withOldCode(func(v *graph.View, yield func(graph.Computed)) {
			d := decider{v, yield, map[*graph.Change]bool{}, map[arrival]bool{}}
			for _, c := range v.Changes {
				d.decide(c)
			}
		}),
	}
}

type arrival struct {
	atom *whatif.Atom
	at   *graph.Change
}

type decider struct {
	*graph.View
	yield      func(graph.Computed)
	isStarted  map[*graph.Change]bool
	hasArrived map[arrival]bool
}

// decide takes the changes upstream first, so that a link can be seen to carry an atom.
func (d decider) decide(c *graph.Change) {
	if d.isStarted[c] {
		return
	}
	d.isStarted[c] = true
	for _, e := range c.Edits {
		for _, l := range e.Links() {
			if l.From != nil {
				d.decide(l.From)
			}
		}
	}
	// A read waits for its arguments before it waits as a whole.
	for _, e := range slices.Backward(slices.Clone(c.Edits)) {
		if e.HiddenBy != nil {
			d.yield(d.hidden(e))
		} else if e.IsComputed() {
			d.yield(d.computed(e))
		}
	}
}

func (d decider) computed(e *graph.AttrChange) (found graph.Computed) {
	at := slices.IndexFunc(e.Links(), func(l *graph.Link) bool { return l.From == nil })
	for _, atom := range e.Code().Atoms() {
		claim := graph.Claim{Edit: e, Cause: keyOf(d.View, atom), Evidence: graph.Proven(graph.ChangedByCode)}
		if !slices.Contains(e.Code().Sure, atom) {
			claim.Evidence = graph.Possible(graph.DrawsOnCode)
		}
		switch way, isCarried := d.wayOf(atom, e); {
		case at >= 0 && claim.Evidence.Kind == graph.ChangedByCode:
			d.name(&found, claim, e.Links()[at])
		case isCarried:
			way.Cause = claim.Cause
			found.Claims = append(found.Claims, way)
		case e.Change.Does(report.Read) && (e != e.Change.Whole || d.hasArrived[arrival{atom, e.Change}]):
			continue
		default:
			found.Claims = append(found.Claims, claim)
		}
		if at < 0 || e.Links()[at].Evidence.Kind != graph.FirstCreation {
			d.hasArrived[arrival{atom, e.Change}] = true
		}
	}
	return found
}

// wayOf returns the link by which an atom comes to an edit from upstream, if it does.
func (d decider) wayOf(atom *whatif.Atom, e *graph.AttrChange) (way graph.Claim, isCarried bool) {
	isDirect := d.isDirect(atom, e.Code())
	for _, l := range e.Links() {
		if l.From != nil && l.Cause.Code == nil && d.hasArrived[arrival{atom, l.From}] && (e.Form != graph.Known || !isDirect) {
			return l.Claim, true
		}
	}
	if isDirect || e.Change.Does(report.Read) {
		return way, false
	}
	for _, target := range d.Sources(e).Targets {
		for _, from := range d.Closest(e, target) {
			if d.decide(from); d.hasArrived[arrival{atom, from}] {
				return graph.Claim{Edit: e, From: from, Evidence: graph.Proven(graph.FollowsChange)}, true
			}
		}
	}
	return way, false
}

// isDirect reports whether an atom reaches something without passing through another object.
func (d decider) isDirect(atom *whatif.Atom, answer whatif.Answer) bool {
	return slices.ContainsFunc(answer.Edits, func(edit *diff.CodeEdit) bool { return d.Trials.AtomOf(edit) == atom })
}

// reordersList reports whether an edit can move the elements of a list to other indexes.
func reordersList(edit *diff.CodeEdit) bool {
	return edit.Form != diff.Changed || edit.IsCosmetic || edit.IsLines || edit.New.Contains(",")
}

// name makes what an earlier step called the edit into the name of its computed cause.
func (d decider) name(found *graph.Computed, claim graph.Claim, label *graph.Link) {
	e, key := claim.Edit, claim.Cause
	switch kind := label.Cause.Kind; {
	case label.Evidence.Kind == graph.FirstCreation || label.Evidence.Kind == graph.FirstRead:
		// Everything refers to everything else, so one atom would hold it all.
		return
	case kind == report.CauseMoved || kind == report.CauseImport || kind == report.CauseForget:
		// The plan states these, so the statement and its edits are one cause.
		claim.Evidence, claim.Succession = label.Evidence, label.Succession
		found.Unions = append(found.Unions, graph.Union{A: label.Cause, B: key})
	case kind == report.CauseIndexShift && len(e.Code().Sure) == 1 && slices.ContainsFunc(key.Code.Edits, reordersList),
		kind == report.CauseRenamed && d.isRename(found, e, label):
		claim.Evidence, claim.Succession = label.Evidence, label.Succession
		if label.Succession != nil {
			claim.Cause.Kind, claim.Cause.Name = kind, label.Cause.Name
			found.Names = append(found.Names, claim)
			claim.Cause = key
		}
	case kind != report.CauseIndexShift && kind != report.CauseRenamed:
		found.Claims = append(found.Claims, claim)
		return
	}
	found.Drops, found.Claims = append(found.Drops, label), append(found.Claims, claim)
}

// isRename reports whether one atom both deletes the old object and creates the new. A
// block that goes and a like one that comes are two atoms, and are taken for one.
func (d decider) isRename(found *graph.Computed, e *graph.AttrChange, label *graph.Link) bool {
	other := label.Evidence.Other
	if label.Succession != nil {
		other = label.Succession.From
	}
	if other == nil || other.Whole == nil || len(e.Code().Sure) != 1 || len(other.Whole.Code().Sure) != 1 {
		return false
	}
	own, theirs := e.Code().Sure[0], other.Whole.Code().Sure[0]
	if own != theirs && slices.ContainsFunc(e.Code().Edits, (*diff.CodeEdit).IsWhole) && slices.ContainsFunc(other.Whole.Code().Edits, (*diff.CodeEdit).IsWhole) {
		found.Unions = append(found.Unions, graph.Union{A: keyOf(d.View, own), B: keyOf(d.View, theirs), IsLikeness: true})
		return true
	}
	return own == theirs
}

// hidden gives an edit that a deferred read gave away the edits of that read's arguments.
func (d decider) hidden(e *graph.AttrChange) (found graph.Computed) {
	answer := d.Trials.Arguments(e.HiddenBy.Address())
	for _, atom := range answer.Sure {
		if d.isDirect(atom, answer) {
			found.Claims = append(found.Claims, graph.Claim{Edit: e, Cause: keyOf(d.View, atom), Evidence: graph.Proven(graph.ChangedByCode)})
		}
	}
	return found
}
