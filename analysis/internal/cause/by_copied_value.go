package cause

import (
	"slices"

	"planreview/analysis/internal/addr"
	"planreview/analysis/internal/config/trace"
	"planreview/analysis/internal/plan"
	"planreview/analysis/report"
)

// byCopiedValue finds known edits that repeat what happens upstream: an edit,
// the name of a new object, the id of a deleted one, or drift.
func (s *Search) byCopiedValue() {
	drifted := map[*plan.Block][]*plan.Change{}
	for _, entry := range s.plan.Drift {
		if block := s.plan.Block(entry.Address); entry.Actions.Update() {
			drifted[block] = append(drifted[block], entry)
		}
	}
	for e := range s.open(known) {
		from := s.sourcesOf(e)
		if e.doubtful {
			continue
		}
		for _, target := range from.Targets {
			s.copyFrom(e, target, report.Proven)
			s.copyDrift(e, target, drifted[target.Block])
		}
		if !e.isExplained() && from.Opaque {
			for _, target := range s.dependencies(e.node) {
				s.copyFrom(e, target, report.Likely)
			}
		}
		if !e.isExplained() {
			s.deleted.explainLoss(e)
		}
	}
	for e := range s.open(known) {
		s.deriveFromReference(e)
	}
}

func (s *Search) copyFrom(e *edit, target trace.Target, confidence report.Confidence) {
	evidence := "reference"
	if confidence != report.Proven {
		evidence = "equal value"
	}
	for _, from := range preferSameKey(e.node, s.candidates(e, target), target.Shared) {
		l := link{from: from, evidence: evidence, confidence: confidence}
		if from.does(report.Create) {
			l.attribute = gainedAttribute(e, from, target.Attribute)
		} else if l.via = s.repeatedEdit(e, from, target.Attribute); l.via != nil {
			l.attribute = l.via.attribute()
		}
		if l.attribute != "" {
			l.text = e.attribute() + " repeats the new " + l.attribute + " of " + e.node.name(from)
			e.links = append(e.links, l)
		} else if confidence == report.Proven {
			copyElement(e, from, target.Attribute)
		}
	}
}

// copyElement explains an element that joins or leaves a list by the instance
// that comes or goes with that very value, as a splat would list it.
func copyElement(e *edit, from *node, attribute plan.Path) {
	element, values, verb, fate := e.new, from.Entry.After, " gains a value of ", ", which is new"
	if from.does(report.Delete) {
		element, values, verb, fate = e.old, from.Entry.Before, " drops a value of ", ", which is destroyed"
	}
	comesOrGoes := from.does(report.Create) || from.does(report.Delete)
	isTelling := e.isElement() && len(element) == 1 && isIdentifying(element[0])
	if comesOrGoes && isTelling && slices.Contains(texts(values().At(attribute)), element[0]) {
		e.links = append(e.links, link{
			from: from, evidence: "equal value", confidence: report.Likely, text: e.attribute() + verb + e.node.name(from) + fate,
		})
	}
}

// repeatedEdit returns the edit of from that e repeats, or nil. Where the
// reference names no attribute, two edits may be alike only because both come
// from one variable or local; then neither follows from the other.
func (s *Search) repeatedEdit(e *edit, from *node, attribute plan.Path) *edit {
	for _, other := range firstOf(from.edits, editsTried) {
		if other.form != known || len(attribute) > 0 && other.attribute() != attribute.Attribute() {
			continue
		}
		if len(attribute) == 0 && (len(other.path) > 1 || s.sourcesOf(e).shares(s.sourcesOf(other))) {
			continue
		}
		isSame := e.change().signature == other.change().signature
		if len(other.new) == 1 && len(other.old) <= 1 {
			isSame = isSame || e.gains(other.new[0]) && (len(other.old) == 0 || holds(e.old, other.old[0]))
		}
		if isSame && (len(attribute) > 0 || other.change().isDistinctive()) {
			return other
		}
	}
	return nil
}

// gainedAttribute returns the attribute of a new object whose value e brings in.
func gainedAttribute(e *edit, created *node, attribute plan.Path) string {
	for value := range created.Entry.After().All() {
		isMeant := value.Key == attribute.Attribute() || len(attribute) == 0 && isNameAttribute(value.Key)
		if isMeant && e.gains(string(value.Text)) {
			return value.Key
		}
	}
	return ""
}

// copyDrift explains e by a value that changed upstream outside Terraform, and
// that the plan accepts.
func (s *Search) copyDrift(e *edit, target trace.Target, drifted []*plan.Change) {
	drifted = trace.Inside(drifted, target.Within(e.node.address()), func(c *plan.Change) addr.Instance { return c.Address })
	for _, entry := range firstOf(drifted, candidatesTried) {
		if e.isExplained() || !target.Admits(entry.Address) {
			continue
		}
		drift := s.driftNode(entry)
		if other := s.repeatedEdit(e, drift, target.Attribute); other != nil {
			e.startAt(s.driftRoot(drift), "reference", report.Proven,
				e.attribute()+" repeats the "+other.attribute()+" of "+e.node.name(drift)+", which changed outside Terraform")
		}
	}
}

// deriveFromReference explains a value that is computed from an attribute that
// differs, as a subnet's range is from its network's.
func (s *Search) deriveFromReference(e *edit) {
	isAccountedFor := func(other *edit) bool { return other.attribute() == e.attribute() && other.isExplained() }
	if e.doubtful || slices.ContainsFunc(firstOf(e.node.edits, editsTried), isAccountedFor) {
		return
	}
	from := s.sourcesOf(e)
	for _, target := range from.Targets {
		candidates := s.candidates(e, target)
		mayMeanOtherKey := len(target.Via) > 1 && from.Keyed
		mayMeanOtherModule := target.Key == "" && s.state.count[target.Block] > 1 && target.Shared < target.Block.Module.Depth
		if len(target.Attribute) == 0 || len(candidates) != 1 || mayMeanOtherKey || mayMeanOtherModule {
			continue
		}
		for _, other := range candidates[0].edits {
			if other.form == known && other.path.Overlaps(target.Attribute) && !e.isExplained() && !holds(e.new, joined(other.old)) {
				e.links = append(e.links, link{
					from: candidates[0], via: other, attribute: other.attribute(), evidence: "reference", confidence: report.Likely,
					text: e.attribute() + " is computed from the " + other.attribute() + " of " + e.node.name(candidates[0]) + ", which differs",
				})
			}
		}
	}
}
