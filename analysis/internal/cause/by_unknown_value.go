package cause

import (
	"slices"

	"planreview/analysis/internal/config/trace"
	"planreview/analysis/report"
)

// byUnknownValue follows each unknown value to the attribute upstream that is
// not known yet. A read has no old values or state to go by, so it borrows
// those of the changes that wait for it, and comes after them.
func (s *Search) byUnknownValue() {
	var reads []*node
	explain := func(e *edit) {
		s.explainUnknown(e)
		for _, l := range e.links {
			if l.from.does(report.Read) && !l.from.awaited {
				l.from.borrow(e)
				reads = append(reads, l.from)
			}
		}
	}
	for e := range s.open(unknown) {
		if !e.node.does(report.Read) {
			explain(e)
		}
	}
	for len(reads) > 0 {
		read := reads[0]
		reads = reads[1:]
		for _, e := range read.edits {
			if e.form == unknown {
				explain(e)
			}
		}
	}
	for e := range s.open(unknown) {
		if e.node.does(report.Read) && !e.node.awaited {
			s.explainUnknown(e)
		}
	}
}

// borrow lends a read what the first of its consumers held and depended on.
func (n *node) borrow(consumer *edit) {
	n.awaited, n.dependsOn = true, consumer.node.dependsOn
	for _, e := range n.edits {
		if e.form == unknown {
			e.old = consumer.old
		}
	}
}

// explainUnknown prefers the instances whose old value e held: a list of
// references says neither which instance, nor which key of a map, is meant.
func (s *Search) explainUnknown(e *edit) {
	from := s.sourcesOf(e)
	var byValue, direct, indirect []link
	for _, target := range from.Targets {
		if s.isBehindRead(e, from, target) {
			continue
		}
		matched, unmatched := s.linksTo(e, target)
		byValue = append(byValue, matched...)
		// A reference in the argument itself needs no confirmation.
		isDirect := len(target.Via) == 1 && len(e.path) == 1 && (len(target.Attribute) > 0 || !from.Keyed)
		if len(matched) == 0 && isDirect {
			direct = append(direct, unmatched...)
		} else if len(matched) == 0 {
			indirect = append(indirect, unmatched...)
		}
	}
	if from.Opaque {
		byValue = append(byValue, s.linksByState(e, byValue)...)
	}
	e.links = slices.Concat(byValue, direct)
	if len(e.links) == 0 && !e.doubtful {
		e.links = indirect
	}
	if len(e.links) == 0 && from.Opaque {
		e.links = s.linksToReads(e)
		return
	}
	if len(e.links) > 1 && len(byValue) == 0 && len(direct) == 0 {
		for i := range e.links {
			e.links[i].confidence = report.Possible
		}
	}
}

// isBehindRead reports whether target is only an argument of a deferred read
// that e waits for, and so explains the read rather than e.
func (s *Search) isBehindRead(e *edit, from *sources, target trace.Target) bool {
	return slices.ContainsFunc(from.Targets, func(renderer trace.Target) bool {
		return renders(renderer.Block) && len(renderer.Via) < len(target.Via) &&
			slices.Equal(renderer.Via, target.Via[:len(renderer.Via)]) && len(s.candidates(e, renderer)) > 0
	})
}

// linksTo returns the links to target's unknown instances: those whose old
// value e held, and the others.
func (s *Search) linksTo(e *edit, target trace.Target) (matched, unmatched []link) {
	attribute := target.Attribute.Attribute()
	var others []*node
	for _, candidate := range s.candidates(e, target) {
		if held, ok := candidate.heldBy(e, attribute); ok {
			matched = append(matched, referenceLink(e, candidate, held, target, report.Proven))
		} else if candidate.isUnknown(attribute) && !s.isOtherInstance(e, candidate, target) {
			others = append(others, candidate)
		}
	}
	// Instances that had the same value are told apart by their keys.
	hasSameKey := func(l link) bool { return sharesKey(e.node.address(), l.from.address(), target.Shared) }
	isShortValue := len(e.old) == 1 && len(e.old[0]) < len("arn:aws:")
	if isShortValue && slices.ContainsFunc(matched, hasSameKey) {
		matched = slices.DeleteFunc(matched, func(l link) bool { return !hasSameKey(l) })
	}
	others = preferSameKey(e.node, others, target.Shared)
	for _, candidate := range others {
		confidence := report.Likely
		if len(others) == 1 && len(target.Via) == 1 && (attribute != "" || candidate.does(report.Read)) {
			confidence = report.Proven
		}
		unmatched = append(unmatched, referenceLink(e, candidate, attribute, target, confidence))
	}
	return matched, unmatched
}

// isOtherInstance reports whether e's block picks one instance by key, and
// candidate is an object that e cannot have meant: e is the provider's to compute.
func (s *Search) isOtherInstance(e *edit, candidate *node, target trace.Target) bool {
	return len(target.Attribute) == 0 && candidate.does(report.Update) && len(e.old) == 0 && e.node.does(report.Replace) &&
		!e.forcesReplacement()
}

// heldBy returns the unknown attribute of n whose old value e held. Where the
// attribute is not given, the value must be able to identify it.
func (n *node) heldBy(e *edit, attribute string) (string, bool) {
	best := oldValue{}
	for _, old := range n.unknowns {
		if attribute != "" && old.attribute != attribute || len(old.text) <= len(best.text) {
			continue
		}
		isEqual := len(e.old) == 1 && e.old[0] == old.text
		isOwn := attribute != "" || !isShared(old.attribute)
		isTelling := attribute != "" || isDistinctive(old.text)
		if isOwn && (isEqual || isTelling && holds(e.old, old.text)) {
			best = old
		}
	}
	return best.attribute, best.text != ""
}

// isShared reports whether a computed attribute has the same value all over an
// account, so that holding it proves nothing.
func isShared(attribute string) bool {
	switch attribute {
	case "owner_id", "owner", "account_id", "registry_id", "region", "location", "project", "tenant_id", "availability_zone_id":
		return true
	}
	return mirrored(attribute) != ""
}

func referenceLink(e *edit, from *node, attribute string, target trace.Target, confidence report.Confidence) link {
	text := e.attribute() + " waits for " + e.node.name(from)
	if attribute != "" {
		text += "." + attribute
	}
	if len(target.Via) > 1 {
		text += ", through " + target.Via[0]
	} else if from.does(report.Read) {
		text += ", whose read is deferred"
	}
	return link{from: from, attribute: attribute, evidence: "reference", confidence: confidence, text: text}
}
