package cause

import (
	"slices"
	"strings"

	"planreview/analysis/internal/addr"
	"planreview/analysis/report"
)

// explainReaddressing gives a moved or renamed object the root that it shares
// with all whose addresses change in the same way.
func (s *Search) explainReaddressing(e *edit, old addr.Instance, kind report.CauseKind, met meeting[string]) *root {
	address := e.node.address()
	from, to := firstDifference(old, address)
	proto := root{
		kind: kind, origin: to, confidence: report.Proven,
		title: readdressingTitle(from, to, old, address, "moved"), detail: "The plan says so.",
	}
	evidence, text := "stated", "is moved from "+old.Text
	if kind == report.CauseRenamed {
		proto.confidence, proto.title = report.Likely, readdressingTitle(from, to, old, address, "renamed")+" without a moved block"
		proto.detail = "An object is destroyed at one address, and one with the same values is created at another."
		evidence, text = "equal values", "has the values of "+old.Text+", which is destroyed"
	}
	r := s.rootFor(string(addr.BlockOf(to)), proto)
	e.startAt(r, evidence, proto.confidence, text)

	switch {
	case old.Resource != address.Resource && old.Module == address.Module:
		met.join(string(old.Module.Block()+" ")+localName(old)+" "+localName(address), r)
	case from == to:
		// Only keys change: all that repeats over the same thing goes together.
		repeats := s.sourcesOf(e)
		for _, carrier := range repeats.carriers {
			met.join(carrier, r)
		}
		for _, target := range repeats.Targets {
			met.join(string(target.Block.Address), r)
		}
		met.join(string(addr.BlockOf(to)), r)
		met.join(string(old.Key+" "+address.Key+" ")+string(address.Module.Block()), r)
	}
	return r
}

func localName(address addr.Instance) string {
	return address.Resource[strings.LastIndexByte(address.Resource, '.')+1:]
}

// firstDifference returns two addresses up to the call or resource at which
// they part, without the keys there.
func firstDifference(old, current addr.Instance) (from, to string) {
	a, b := slices.Collect(old.Module.Steps()), slices.Collect(current.Module.Steps())
	same := 0
	for same < len(a) && same < len(b) && a[same] == b[same] {
		same++
	}
	upTo := func(steps []addr.Step, address addr.Instance) string {
		if same < len(steps) {
			return strings.TrimSuffix(string(steps[same].Instance), string(steps[same].Key))
		}
		return address.Unkeyed()
	}
	return upTo(a, old), upTo(b, current)
}

func readdressingTitle(from, to string, old, current addr.Instance, verb string) string {
	// What follows the difference starts with the key there, if it has one.
	oldRest, newRest := old.Text[len(from):], current.Text[len(to):]
	isNamed := func(rest string) bool { return strings.HasPrefix(rest, `["`) }
	isKeyed := func(rest string) bool { return strings.HasPrefix(rest, "[") }
	isIntoModule := addr.Parse(to).Resource == "" && addr.Parse(from).Resource != ""
	from, to = string(addr.BlockOf(from)), string(addr.BlockOf(to))
	switch {
	case from == to && isKeyed(oldRest) && !isNamed(oldRest) && isNamed(newRest):
		return to + " goes from count to for_each"
	case from == to:
		return to + " gets new keys"
	case isIntoModule || isKeyed(newRest) && !isKeyed(oldRest):
		return "Resources " + verb + " into " + to
	case old.Module == current.Module && old.Type() == current.Type():
		return from + " " + verb + " to " + localName(current)
	}
	return from + " " + verb + " to " + to
}
