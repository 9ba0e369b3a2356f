package exact

import (
	"cmp"
	"slices"

	"planreview/analysis/internal/addr"
	"planreview/analysis/internal/cause/graph"
	"planreview/analysis/internal/cause/match"
	"planreview/analysis/internal/config/diff"
	"planreview/analysis/internal/config/whatif"
	"planreview/analysis/internal/plan"
	"planreview/analysis/report"
)

// Uncomputed gives what cannot be computed the one edit of the code that can be behind it.
func Uncomputed() graph.Step[graph.Claim] {
	return graph.Step[graph.Claim]{
		Name:  "uncomputed edit",
		Doc:   "The value draws on an edit of the code, or it is inside a published module that has other code now.",
		After: []string{"computed edit"},
		Run: withOldCode(func(v *graph.View, yield func(graph.Claim)) {
			for e := range v.Edits(func(e *graph.AttrChange) bool { return !e.IsComputed() }) {
				swap := v.Trials.Swap(e.Change.Address())
				switch atoms := drawnOn(v, e); {
				case swap == nil && len(atoms) == 1:
					yield(graph.Claim{Edit: e, Cause: keyOf(v, atoms[0]), Evidence: graph.Likely(graph.DrawsOnCode)})
				case swap != nil && keyOf(v, swap).Name != "":
					key := keyOf(v, swap)
					isMoved := graph.IsReaddressedInside(e, v.Plan.Module(addr.Module(key.Name)).Call)
					if isMoved || len(e.Code().Maybe) == 0 && !e.IsExplained() && !e.MaybeProviderSet && !e.FromDefaults {
						yield(graph.Claim{Edit: e, Cause: key, Evidence: graph.Likely(graph.InSwappedModule).Of(key.Name, ""), Absorbs: isMoved})
					} else if atom := likeliest([]*graph.AttrChange{e}, true); atom != nil && len(atoms) > 0 {
						// The upgrade must not take what an edit of the module's arguments spells out.
						yield(graph.Claim{Edit: e, Cause: keyOf(v, atom), Evidence: graph.Likely(graph.DrawsOnCode)})
					}
				}
			}
		}),
	}
}

// drawnOn returns the atoms that may bring e about. Beside what it waits for, only an edit
// of its very argument counts.
func drawnOn(v *graph.View, e *graph.AttrChange) []*whatif.Atom {
	switch {
	case e.Cause() != nil || e.MaybeProviderSet || e.Change.Does(report.Read) && e.Change.IsExplained():
		return nil
	case !e.IsExplained():
		return e.Code().Maybe
	}
	return graph.Without(e.Code().Maybe, func(atom *whatif.Atom) bool {
		return !slices.ContainsFunc(e.Code().Edits, func(edit *diff.CodeEdit) bool {
			return v.Trials.AtomOf(edit) == atom && edit.In.String() == e.Change.Address().Resource
		})
	})
}

// GuessedEdit ties a guessed cause to an edit of the code.
func GuessedEdit() graph.Step[graph.Computed] {
	return graph.Step[graph.Computed]{
		Name:  "guessed edit",
		Doc:   "Of the edits that all of a cause's changes may draw on, just one is left, or just one has their words.",
		After: []string{"uncomputed edit", "own edit"},
		Run:   withOldCode(tieGuesses),
	}
}

func tieGuesses(v *graph.View, yield func(graph.Computed)) {
	var causes []*graph.Cause
	edits := map[*graph.Cause][]*graph.AttrChange{}
	for e := range v.CausedBy(report.CauseEdit, report.CauseAdded, report.CauseRemoved, report.CauseVariable, report.CauseIndexShift, report.CauseRenamed, report.CauseModuleUpgrade) {
		if cause := e.Cause(); cause.Code == nil {
			if edits[cause] = append(edits[cause], e); len(edits[cause]) == 1 {
				causes = append(causes, cause)
			}
		}
	}
	for _, cause := range causes {
		e := edits[cause][0]
		atom := v.Trials.Swap(e.Change.Address())
		if cause.Kind != report.CauseModuleUpgrade {
			atom = cmp.Or(likeliest(edits[cause], atom != nil), atom)
		}
		if atom != nil {
			claim := graph.Claim{Edit: e, Cause: keyOf(v, atom), Evidence: graph.Likely(graph.DrawsOnCode)}
			yield(graph.Computed{Claims: []graph.Claim{claim}, Names: []graph.Claim{claim}})
		}
	}
}

// likeliest returns the one atom that fits all of some edits, or nil. With needsWords, it must have their words.
func likeliest(edits []*graph.AttrChange, needsWords bool) *whatif.Atom {
	atoms := edits[0].Code().Maybe
	words := map[plan.Text]bool{}
	for _, e := range edits {
		atoms = graph.Without(atoms, func(atom *whatif.Atom) bool { return !e.Code().Has(atom) })
		for _, word := range slices.Concat(e.Comparable().Added(), e.Comparable().Removed()) {
			words[word.Lower()] = true
		}
	}
	if len(atoms) > 1 || needsWords {
		atoms = graph.Without(atoms, func(atom *whatif.Atom) bool {
			return !slices.ContainsFunc(atom.Edits, func(edit *diff.CodeEdit) bool { return hasWord(edit, words) })
		})
	}
	if len(atoms) != 1 {
		return nil
	}
	return atoms[0]
}

// hasWord reports whether an edit adds or removes one of some words.
func hasWord(edit *diff.CodeEdit, words map[plan.Text]bool) bool {
	written := match.Diff{Old: []plan.Text{edit.Old}, New: []plan.Text{edit.New}}
	own := slices.Concat(written.Added(), written.Removed())
	if keys := edit.Keys(); len(keys) > 0 && edit.Form != diff.Changed && !edit.IsElement {
		own = slices.AppendSeq(own, match.Tokens(plan.Text(keys[len(keys)-1])))
	}
	return slices.ContainsFunc(own, func(word plan.Text) bool { return words[word.Lower()] && !match.IsBoolean(word) })
}
