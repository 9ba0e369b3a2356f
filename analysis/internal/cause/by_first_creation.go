package cause

import (
	"planreview/analysis/internal/addr"
	"planreview/analysis/report"
)

// mostFirstGroups is how many groups a first creation may have before nested
// modules are counted with their parents.
const mostFirstGroups = 7

// byFirstCreation groups a plan that starts from nothing by its module calls.
// Everything in it refers to everything else, so references would give one group.
func (s *Search) byFirstCreation() {
	if !s.isFirstCreation() {
		return
	}
	calls := map[string]bool{}
	for e := range s.openWholes(report.Create) {
		calls[callOf(e.node, 2)] = true
	}
	depth := 2
	if len(calls) > mostFirstGroups {
		depth = 1
	}
	for _, n := range s.nodes {
		if e := n.whole(); e != nil && !e.isExplained() && n.does(report.Create) {
			e.startAt(s.firstRoot(callOf(n, depth)), "first creation", report.Proven, "is new, like everything in this plan")
		}
	}
	// A read goes with its own module, whatever it waits for.
	for _, n := range s.nodes {
		if r := s.roots[rootKey{report.CauseAdded, callOf(n, depth)}]; r != nil && n.does(report.Read) {
			n.edits = nil
			n.addWhole().startAt(r, "first creation", report.Proven, "is read once what it needs has been created")
		}
	}
}

// callOf returns the module call around n, to a depth, without keys.
func callOf(n *node, depth int) string {
	call := ""
	for step := range n.address().Module.Steps() {
		if depth--; depth >= 0 {
			call = string(step.Instance)
		}
	}
	return string(addr.BlockOf(call))
}

func (s *Search) firstRoot(call string) *root {
	proto := root{
		kind: report.CauseAdded, confidence: report.Proven, origin: call, detail: "The state is empty, so everything is created.",
	}
	if call != "" {
		proto.title = "New " + call
	}
	return s.rootFor(call, proto)
}
