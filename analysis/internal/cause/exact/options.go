package exact

import (
	"slices"

	"planreview/analysis/internal/cause/graph"
	"planreview/analysis/internal/config/whatif"
	"planreview/analysis/report"
)

// Options finds the edits of the code that do nothing alone, such as the settings of a feature
// that another edit switches on.
func Options() graph.Step[graph.Computed] {
	return graph.Step[graph.Computed]{
		Name:  "option",
		Doc:   "An edit that only has an effect together with another is part of that one's cause.",
		After: []string{"computed edit"},
		Run:   withOldCode(joinOptions),
	}
}

// option is an atom that does nothing alone.
type option struct {
	// partners holds the atoms that are there wherever it has an effect.
	partners []*whatif.Atom
	// claims holds the changes that it shapes without bringing them about.
	claims []graph.Claim
}

func joinOptions(v *graph.View, yield func(graph.Computed)) {
	var order []*whatif.Atom
	options := map[*whatif.Atom]*option{}
	meet := func(atom *whatif.Atom, others []*whatif.Atom) *option {
		if options[atom] == nil {
			options[atom], order = &option{partners: others}, append(order, atom)
		}
		o := options[atom]
		o.partners = graph.Without(o.partners, func(other *whatif.Atom) bool { return other == atom || !slices.Contains(others, other) })
		return o
	}
	isIdle := func(atom *whatif.Atom) bool { return !v.Trials.WorksAlone(atom) }
	for _, c := range v.Changes {
		for _, e := range c.Edits {
			for _, atom := range graph.Without(e.Code().Sure, v.Trials.WorksAlone) {
				meet(atom, e.Code().Sure)
			}
		}
		if v.IsFirstCreation() || len(c.Edits) == 0 {
			continue
		}
		for _, atom := range v.Trials.Options(c.Entry, isIdle).Sure {
			// What a replacement or a destroy runs is too much to stand under another's title.
			var creators []*whatif.Atom
			if c.Does(report.Create) {
				creators = c.Whole.Code().Sure
			}
			if o := meet(atom, creators); !slices.Contains(creators, atom) {
				o.claims = append(o.claims, graph.Claim{Edit: c.Edits[0], Cause: keyOf(v, atom), Evidence: graph.Proven(graph.ShapedByCode)})
			}
		}
	}
	for _, atom := range order {
		found := graph.Computed{Claims: options[atom].claims}
		if partners := options[atom].partners; len(partners) > 0 {
			found.Unions = []graph.Union{{A: keyOf(v, partners[0]), B: keyOf(v, atom)}}
		}
		yield(found)
	}
}
