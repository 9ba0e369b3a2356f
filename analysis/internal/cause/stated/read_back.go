package stated

import "planreview/analysis/internal/cause/graph"

// ReadBack finds the values that a service returns in another way than the code writes them.
func ReadBack() graph.Step[graph.Claim] {
	return graph.Step[graph.Claim]{
		Name:  "read back",
		Doc:   "The difference has the shape of a service's own spelling, and no edit of the code or change upstream is seen to bring it about.",
		After: []string{"drift", "copied value", "computed edit", "uncomputed edit"},
		Run: func(v *graph.View, yield func(graph.Claim)) {
			for e := range v.OpenValues() {
				if why, ok := e.ReadsBackDifferently(); ok && len(e.Code().Atoms()) == 0 {
					why.Name = e.Change.Entry.Type + "." + e.Attribute() + " " + why.Reason
					claim := graph.RecurringClaim(e, why)
					claim.Evidence.Kind = graph.ReadBack
					yield(claim)
				}
			}
		},
	}
}
