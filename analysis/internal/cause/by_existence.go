package cause

import (
	"slices"

	tfjson "github.com/hashicorp/terraform-json"

	"planreview/analysis/internal/plan"
	"planreview/analysis/report"
)

// byExistence makes one addition of the creations that belong together, and
// one removal of such deletions.
func (s *Search) byExistence() {
	var edits []*edit
	together := meeting[togetherness]{}
	for e := range s.openWholes(report.Create, report.Delete) {
		r := &root{kind: report.CauseAdded, confidence: report.Proven}
		text := "is new in the configuration"
		if e.node.does(report.Delete) {
			r.kind, text = report.CauseRemoved, removalText(e.node)
		} else if s.existed(e.node) {
			text = "is a new instance of its block"
		}
		e.startAt(r, "configuration", report.Proven, text)
		edits = append(edits, e)
		for _, key := range s.togethernessOf(e) {
			together.join(key, r)
		}
	}
	for _, e := range edits {
		if e.node.does(report.Create) {
			s.joinReferenced(e)
		} else {
			joinHeld(e, s.deleted)
		}
	}
}

// togetherness is something that makes creations, or deletions, one cause.
type togetherness struct {
	action     report.Action
	place, key string
}

func (s *Search) togethernessOf(e *edit) []togetherness {
	n := e.node
	action, address := n.Shown.Action, n.address()
	key := address.Key
	found := []togetherness{{action, string(address.Block()), string(key)}}
	if n.Block == nil || !s.existed(n) {
		found[0].key = ""
	}
	for step := range address.Module.Steps() {
		if s.comesOrGoes(n, string(step.Instance)) {
			key, found = step.Key, []togetherness{{action, string(step.Instance.Block()), string(step.Key)}}
			isWholeCall := n.Block == nil || n.does(report.Create) && !s.existed(n)
			if isWholeCall {
				found = append(found, togetherness{action: action, place: string(step.Instance.Block())})
			}
			break
		}
	}
	from := s.sourcesOf(e)
	_, isCounted := key.Index()
	if isCounted {
		found = append(found, togetherness{action: action, place: found[0].place})
	}
	// Two new blocks may repeat over one old collection for reasons of their own.
	if !isCounted && !s.existed(n) {
		return found
	}
	for _, carrier := range from.carriers {
		found = append(found, togetherness{action, carrier, string(key)})
	}
	for _, target := range from.Targets {
		found = append(found, togetherness{action, string(target.Block.Address), string(key)})
	}
	// Keys such as "api" and "api-read" are made from one new entry.
	if name := key.Text(); !isCounted && isDistinctive(name) && (from.Opaque || len(from.carriers) > 0) {
		found = append(found, togetherness{action: action, key: name})
	}
	return found
}

// comesOrGoes reports whether a module instance around n is new, or is gone.
func (s *Search) comesOrGoes(n *node, instance string) bool {
	if n.does(report.Delete) {
		return !s.state.surviving[instance]
	}
	return !s.state.modules[instance]
}

func removalText(n *node) string {
	switch n.Entry.Reason {
	case tfjson.ActionReasonDeleteBecauseNoModule:
		return "its module is no longer called"
	case tfjson.ActionReasonDeleteBecauseCountIndex:
		return "its count no longer reaches this index"
	case tfjson.ActionReasonDeleteBecauseEachKey:
		return "its for_each no longer has this key"
	case tfjson.ActionReasonDeleteBecauseWrongRepetition:
		return "its block now repeats in another way"
	case tfjson.ActionReasonDeleteBecauseNoMoveTarget:
		return "it is moved to an address that has no block"
	default:
		return "is no longer in the configuration"
	}
}

// joinReferenced unites a creation with the creations that it refers to.
func (s *Search) joinReferenced(e *edit) {
	n := e.node
	if n.Block == nil {
		return
	}
	for _, name := range sortedKeys(n.Block.Arguments) {
		expr, reach := s.plan.Tracer.Argument(n.Block, plan.Path{plan.Attr(name)})
		from := s.widen(expr, reach, n.Block)
		for _, target := range from.Targets {
			for _, other := range preferSameKey(n, s.candidates(e, target), target.Shared) {
				isUnclaimedRead := other.does(report.Read) && !other.awaited && !other.waitsForCreation()
				if isUnclaimedRead && n.isUnknown(name) {
					other.awaited = true
					other.addWhole().startAt(e.root(), "reference", report.Likely, "is read for "+other.name(n)+", which is new")
				}
				if !other.does(report.Create) || other.reborn || other.whole().root() == nil {
					continue
				}
				// A known value that is not the other's shows that another instance is meant.
				if n.isUnknown(name) || holdsName(n, name, other) {
					unite(other.whole().root(), e.root())
					n.follow(other, name+" refers to "+n.name(other)+", which is new too")
				}
			}
		}
	}
}

func holdsName(n *node, attribute string, other *node) bool {
	held := &edit{new: texts(n.Entry.After().Get(attribute))}
	for value := range other.Entry.After().All() {
		if value.Kind == plan.String && isDistinctive(string(value.Text)) && held.gains(string(value.Text)) {
			return true
		}
	}
	return false
}

// joinHeld unites a deletion with the deletions that it named.
func joinHeld(e *edit, deleted deletedIndex) {
	n := e.node
	for _, id := range deleted.heldIn(n, texts(n.Entry.Before())) {
		if other := id.node.whole().root(); other != nil && id.node.BelongsAt == "" {
			unite(other, e.root())
			if slices.Contains(n.dependsOn, id.node.address().Block()) {
				n.follow(id.node, "it depended on "+n.name(id.node)+", which is destroyed too")
			}
		}
	}
}

// follow makes the first change that n comes or goes with a step of its chain.
func (n *node) follow(other *node, text string) {
	if l := &n.whole().links[0]; l.from == nil && other.whole().root() == n.whole().root() {
		other.followed++
		l.from, l.evidence, l.confidence, l.text = other, "reference", report.Likely, text
	}
}
