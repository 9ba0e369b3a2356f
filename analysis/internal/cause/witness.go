package cause

import (
	"maps"
	"slices"

	"planreview/analysis/internal/plan"
)

// use is an argument that draws on a variable or a data source.
type use struct {
	block     *plan.Block
	attribute string
}

func (e *edit) use() use { return use{e.node.Block, e.attribute()} }

type heldKey struct{ supplier, value string }

// usesSampled is how many arguments are asked whether they held a value.
const usesSampled = 32

// wasHeld reports whether a variable or a data source had the value already:
// some object that draws on it holds the value, and does not change there. The
// edit that brings the value in has then only been pointed at it.
func (s *Search) wasHeld(supplier, value string) bool {
	key := heldKey{supplier, value}
	if held, ok := s.held[key]; ok {
		return held
	}
	if s.users == nil {
		s.indexUsers()
	}
	uses := s.users[supplier]
	s.held[key] = slices.ContainsFunc(firstOf(uses, usesSampled), func(u use) bool { return s.heldAt(u, value) })
	return s.held[key]
}

// heldAt reports whether an object held value at u, where none of its kind
// gains it: in a map variable, another key may have had the same value.
func (s *Search) heldAt(u use, value string) bool {
	held := false
	for _, entry := range s.state.instances[u.block] {
		if n := s.byEntry[entry]; n != nil && slices.ContainsFunc(n.edits, func(e *edit) bool { return e.attribute() == u.attribute }) {
			return false
		}
		held = held || holds(texts(entry.Before().Get(u.attribute)), value)
	}
	return held && isDistinctive(value)
}

func (s *Search) indexUsers() {
	s.users = map[string][]use{}
	for _, address := range sortedKeys(s.blocks) {
		block := s.blocks[address]
		if len(s.state.instances[block]) == 0 {
			continue
		}
		for _, name := range sortedKeys(block.Arguments) {
			_, reach := s.plan.Tracer.Argument(block, plan.Path{plan.Attr(name)})
			for _, variable := range reach.Variables {
				s.users["var."+variable] = append(s.users["var."+variable], use{block, name})
			}
			for _, target := range reach.Targets {
				s.users[string(target.Block.Address)] = append(s.users[string(target.Block.Address)], use{block, name})
			}
		}
	}
}

func sortedKeys[V any](m map[string]V) []string { return slices.Sorted(maps.Keys(m)) }
