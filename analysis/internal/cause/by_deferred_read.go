package cause

import (
	"slices"

	tfjson "github.com/hashicorp/terraform-json"

	"planreview/analysis/internal/addr"
	"planreview/analysis/internal/config/trace"
	"planreview/analysis/internal/plan"
	"planreview/analysis/report"
)

// byDeferredRead says why a read with known arguments waits for the apply: it
// depends on something that changes, however harmlessly.
func (s *Search) byDeferredRead() {
	waits := map[waitKey][]link{}
	for e := range s.openWholes(report.Read) {
		n := e.node
		if n.isExplained() {
			continue
		}
		if n.Entry.Reason == tfjson.ActionReasonReadBecauseCheckNested {
			r := s.rootFor("checks", root{
				kind: report.CauseRequested, confidence: report.Proven, title: "Check blocks read their data again at apply",
				detail: "The plan says so.", origin: string(n.address().Block()),
			})
			e.startAt(r, "stated", report.Proven, "is inside a check block")
			continue
		}
		if n.Block == nil || n.Entry.Reason == tfjson.ActionReasonReadBecauseConfigUnknown {
			continue
		}
		e.links = slices.Concat(s.waitsOfCalls(e, waits), s.waitsFor(e, n.Block.Module, n.Block.DependsOn, "its depends_on"), s.waitsForReferences(e))
	}
}

// waitKey names a module call inside one instance of its parent.
type waitKey struct {
	call   *plan.Call
	within addr.Module
}

func (s *Search) waitsOfCalls(e *edit, known map[waitKey][]link) []link {
	var links []link
	for call := e.node.Block.Module.Call; call != nil; call = call.Parent.Call {
		key := waitKey{call, trace.Target{Shared: call.Parent.Depth}.Within(e.node.address())}
		if _, ok := known[key]; !ok {
			known[key] = s.waitsFor(e, call.Parent, call.DependsOn, string("the depends_on of "+call.Module.Path))
		}
		links = append(links, known[key]...)
	}
	return links
}

// waitsFor links e to the changes that a depends_on in module names.
func (s *Search) waitsFor(e *edit, module *plan.Module, dependsOn []plan.Ref, where string) []link {
	var links []link
	for _, ref := range dependsOn {
		for _, block := range namedBlocks(module, ref) {
			for _, from := range s.candidates(e, trace.Target{Block: block, Shared: module.Depth}) {
				if len(links) < candidatesTried {
					links = append(links, link{
						from: from, evidence: "depends_on", confidence: report.Proven,
						text: "is read only at apply: " + where + " names " + ref.Text + ", and " + from.address().Text + " changes",
					})
				}
			}
		}
	}
	return withoutReads(links)
}

// withoutReads drops the links to other reads, unless there are no others: a
// read waits for managed resources.
func withoutReads(links []link) []link {
	managed := slices.DeleteFunc(slices.Clone(links), func(l link) bool { return l.from.does(report.Read) })
	if len(managed) > 0 {
		return managed
	}
	return links
}

// namedBlocks returns a resource's block, or all the blocks in a module.
func namedBlocks(module *plan.Module, ref plan.Ref) []*plan.Block {
	if block := module.Blocks[ref.Name]; ref.Kind == plan.ResourceRef && block != nil {
		return []*plan.Block{block}
	}
	var blocks []*plan.Block
	if call := module.Calls[ref.Name]; ref.Kind == plan.ModuleRef && call != nil {
		for inner := range call.Module.All() {
			for _, name := range sortedKeys(inner.Blocks) {
				blocks = append(blocks, inner.Blocks[name])
			}
		}
	}
	return blocks
}

// waitsForReferences links e to the changes that its arguments name directly.
// Any instance counts, and so does an attribute that stays the same.
func (s *Search) waitsForReferences(e *edit) []link {
	block := e.node.Block
	var links []link
	seen := map[string]bool{}
	for _, expr := range expressions(block) {
		for _, ref := range expr.Refs {
			if ref.Kind != plan.ResourceRef || seen[ref.Name] || block.Module.Blocks[ref.Name] == nil {
				continue
			}
			seen[ref.Name] = true
			target := trace.Target{Block: block.Module.Blocks[ref.Name], Shared: block.Module.Depth}
			for _, from := range preferSameKey(e.node, s.candidates(e, target), target.Shared) {
				links = append(links, link{
					from: from, evidence: "reference", confidence: report.Proven,
					text: "is read only at apply: it refers to " + e.node.name(from) + ", which changes",
				})
			}
		}
	}
	return withoutReads(links)
}

// expressions returns a block's arguments in order, then its count or for_each.
func expressions(block *plan.Block) []*plan.Expr {
	var all []*plan.Expr
	for _, name := range sortedKeys(block.Arguments) {
		all = append(all, block.Arguments[name])
	}
	return slices.DeleteFunc(append(all, block.Count, block.ForEach), func(expr *plan.Expr) bool { return expr == nil })
}
