package cause

import (
	"slices"

	tfjson "github.com/hashicorp/terraform-json"

	"planreview/analysis/internal/config/trace"
	"planreview/analysis/internal/plan"
	"planreview/analysis/report"
)

// byTrigger finds what fires a replace_triggered_by. Only the source names it;
// the JSON leaves it among the state's dependencies.
func (s *Search) byTrigger() {
	for e := range s.openWholes(report.Replace) {
		n := e.node
		if n.Entry.Reason != tfjson.ActionReasonReplaceByTriggers || n.Block == nil {
			continue
		}
		if expr := n.Block.ReplaceTriggeredBy; expr != nil {
			for _, from := range s.firing(e, s.plan.Tracer.Follow(n.Block.Module, nil, expr).Targets) {
				e.links = append(e.links, link{
					from: from, evidence: "source", confidence: report.Proven,
					text: "its replace_triggered_by names " + n.name(from) + ", which changes",
				})
			}
			continue
		}
		s.plan.Unit.SourceWouldHelp = true
		candidates := nearestOf(s.firing(e, s.possibleTriggers(n)))
		for _, from := range candidates {
			e.links = append(e.links, link{
				from: from, evidence: "state dependency", confidence: likelyIf(len(candidates) == 1),
				text: "a replace_triggered_by fires, and it depends on " + n.name(from) + ", which changes",
			})
		}
	}
}

// possibleTriggers returns the dependencies in n's own module, less those that
// its arguments account for, if that leaves any that change.
func (s *Search) possibleTriggers(n *node) []trace.Target {
	local := slices.DeleteFunc(s.dependencies(n), func(target trace.Target) bool {
		return target.Block.Module != n.Block.Module || len(s.instances(n, target)) == 0
	})
	unaccounted := slices.DeleteFunc(slices.Clone(local), func(target trace.Target) bool {
		names := func(ref plan.Ref) bool { return ref.Name == target.Block.Resource }
		return slices.ContainsFunc(n.Block.DependsOn, names) ||
			slices.ContainsFunc(expressions(n.Block), func(expr *plan.Expr) bool { return slices.ContainsFunc(expr.Refs, names) })
	})
	if len(unaccounted) > 0 {
		return unaccounted
	}
	return local
}

// firing returns the instances of targets whose change can fire a trigger.
func (s *Search) firing(e *edit, targets []trace.Target) []*node {
	var found []*node
	for _, target := range targets {
		attribute := target.Attribute.Attribute()
		candidates := slices.DeleteFunc(slices.Clone(s.candidates(e, target)), func(c *node) bool {
			differs := attribute == "" || c.isUnknown(attribute) || c.does(report.Create) ||
				slices.ContainsFunc(c.edits, func(other *edit) bool { return other.attribute() == attribute })
			return c.does(report.Read) || c.does(report.Delete) || !differs
		})
		found = append(found, preferSameKey(e.node, candidates, target.Shared)...)
	}
	return found
}

// nearestOf drops the nodes that others among them depend on: the state's
// dependencies are transitive.
func nearestOf(nodes []*node) []*node {
	behind := map[string]bool{}
	for _, n := range nodes {
		for _, address := range n.dependsOn {
			behind[string(address)] = true
		}
	}
	nearest := slices.DeleteFunc(slices.Clone(nodes), func(n *node) bool { return behind[string(n.Block.Address)] })
	if len(nearest) == 0 {
		return nodes
	}
	return nearest
}

func likelyIf(isOnlyChoice bool) report.Confidence {
	if isOnlyChoice {
		return report.Likely
	}
	return report.Possible
}
