package cause

import (
	"slices"

	tfjson "github.com/hashicorp/terraform-json"

	"planreview/analysis/internal/addr"
	"planreview/analysis/internal/plan"
	"planreview/analysis/report"
)

// byStatement takes the plan's own word: a taint, -replace, -destroy, a move,
// an import, a forget, a deposed object or an invocation.
func (s *Search) byStatement() {
	isDestroy := s.isDestroyPlan()
	moves := meeting[string]{}
	for _, n := range s.nodes {
		block := n.address().Block()
		switch {
		case isDestroy && n.does(report.Delete):
			r := s.rootFor("destroy", root{
				kind: report.CauseRequested, confidence: report.Likely, title: "Everything is destroyed (-destroy)",
				detail: "The plan only deletes, and gives no reason, as one made with -destroy does.",
			})
			n.whole().startAt(r, "stated", report.Likely, "is destroyed with everything else")
		case n.Entry.Deposed != "":
			s.stated(n, report.CauseDeposed, "is left over from a replacement that failed halfway")
		case n.Entry.Reason == tfjson.ActionReasonReplaceBecauseTainted:
			s.stated(n, report.CauseTainted, "is tainted: an apply failed on it, or someone marked it")
		case n.Entry.Reason == tfjson.ActionReasonReplaceByRequest:
			s.stated(n, report.CauseRequested, "is named with -replace")
		case n.does(report.Forget):
			s.statedAt(n.whole(), s.forgotten(n, string(block)), report.CauseForget, "leaves the state, and is not destroyed")
		case n.does(report.Invoke):
			s.explainInvocation(n)
		}
		if n.Entry.Importing != nil {
			s.statedAt(n.spareWhole(), string(block), report.CauseImport, "is imported")
		}
		if n.Entry.PreviousAddress != "" {
			s.explainReaddressing(n.spareWhole(), addr.Parse(n.Entry.PreviousAddress), report.CauseMoved, moves)
		}
	}
}

// spareWhole returns a whole edit for one more statement about n.
func (n *node) spareWhole() *edit {
	if e := n.whole(); e != nil && !e.isExplained() && (n.does(report.Move) || n.does(report.Import)) {
		return e
	}
	return n.addWhole()
}

func (s *Search) stated(n *node, kind report.CauseKind, text string) {
	e := n.whole()
	if e == nil {
		e = n.addWhole()
	}
	s.statedAt(e, string(n.address().Block()), kind, text)
}

func (s *Search) statedAt(e *edit, key string, kind report.CauseKind, text string) {
	r := s.rootFor(key, root{kind: kind, confidence: report.Proven, detail: "The plan says so."})
	e.startAt(r, "stated", report.Proven, text)
}

// forgotten returns what a removed block names: a module call, or the resource.
func (s *Search) forgotten(n *node, block string) string {
	for step := range n.address().Module.Steps() {
		if s.plan.Module(step.Instance) == nil {
			return string(step.Instance.Block())
		}
	}
	return block
}

// isDestroyPlan reports whether all objects are deleted although their blocks
// still ask for them.
func (s *Search) isDestroyPlan() bool {
	hasBlock := false
	for _, entry := range s.plan.Resources {
		if entry.Address.IsData() {
			continue
		}
		block := s.plan.Block(entry.Address)
		if !entry.Actions.Delete() || entry.Reason != "" && block != nil {
			return false
		}
		hasBlock = hasBlock || block != nil && entry.Deposed == ""
	}
	return hasBlock
}

func (s *Search) explainInvocation(n *node) {
	at, found := slices.BinarySearchFunc(s.plan.Resources, n.Entry.InvokedBy, func(c *plan.Change, address string) int {
		return addr.Compare(c.Address.Text, address)
	})
	if found && s.byEntry[s.plan.Resources[at]] != nil {
		from := s.byEntry[s.plan.Resources[at]]
		n.whole().links = []link{{from: from, evidence: "stated", confidence: report.Proven, text: "is triggered by " + n.name(from)}}
		return
	}
	address := n.address().Text
	r := s.rootFor(address, root{kind: report.CauseRequested, confidence: report.Proven, title: address + " is invoked", detail: "The plan says so."})
	n.whole().startAt(r, "stated", report.Proven, "is invoked")
}
