package cause

import (
	"slices"

	"planreview/analysis/internal/addr"
	"planreview/analysis/internal/config/trace"
	"planreview/analysis/internal/plan"
)

// poolKey names the instances of a block inside one module instance.
type poolKey struct {
	block  *plan.Block
	within string
}

// pool indexes many changing instances of a block, so that thousands that refer
// to thousands cost no more than a few.
type pool struct {
	nodes          []*node
	byKey, byToken map[string][]*node
}

// candidatesTried is how many instances of a block are compared with one edit.
const candidatesTried = 16

// editsTried is how many edits of one change are compared with another edit.
const editsTried = 64

// firstOf cuts a list to a length, which keeps the search linear.
func firstOf[T any](list []T, most int) []T { return list[:min(len(list), most)] }

// candidates returns the changing instances that target can mean to e. Of many,
// it returns those that share a value or a key with e, and failing that the first.
func (s *Search) candidates(e *edit, target trace.Target) []*node {
	found := s.instances(e.node, target)
	if len(found) > candidatesTried {
		key := poolKey{target.Block, string(target.Within(e.node.address()))}
		if s.pools[key] == nil {
			s.pools[key] = newPool(found, target.Shared)
		}
		found = s.pools[key].closestTo(e, target)
	}
	rejects := func(n *node) bool { return n == e.node || !target.Admits(n.address()) }
	if slices.ContainsFunc(found, rejects) {
		return slices.DeleteFunc(slices.Clone(found), rejects)
	}
	return found
}

// instances returns all changing instances of target's block in the module
// instance that it shares with n.
func (s *Search) instances(n *node, target trace.Target) []*node {
	return trace.Inside(s.changing[target.Block], target.Within(n.address()), (*node).address)
}

func (p *pool) closestTo(e *edit, target trace.Target) []*node {
	var found []*node
	take := func(nodes []*node) {
		for _, n := range nodes {
			if len(nodes) <= candidatesTried && len(found) < 4*candidatesTried && !slices.Contains(found, n) {
				found = append(found, n)
			}
		}
	}
	take(p.byKey[string(target.Key)])
	for _, key := range instanceKeys(e.node.address(), target.Shared) {
		take(p.byKey[key])
	}
	for _, text := range slices.Concat(e.old, e.new) {
		for token := range tokens(text) {
			take(p.byToken[token])
		}
	}
	if len(found) == 0 {
		return p.nodes[:candidatesTried]
	}
	return found
}

func newPool(nodes []*node, shared int) *pool {
	p := &pool{nodes, map[string][]*node{}, map[string][]*node{}}
	for _, n := range p.nodes {
		for _, key := range instanceKeys(n.address(), shared) {
			p.byKey[key] = append(p.byKey[key], n)
		}
		add := func(text string) {
			token := longestToken(text)
			if list := p.byToken[token]; len(list) <= candidatesTried && !slices.Contains(list, n) {
				p.byToken[token] = append(list, n)
			}
		}
		for _, old := range n.unknowns {
			add(old.text)
		}
		for _, e := range n.edits {
			for _, text := range e.new {
				add(text)
			}
		}
	}
	return p
}

// instanceKeys returns the keys of an address, less those of its first module calls.
func instanceKeys(address addr.Instance, skip int) []string {
	var keys []string
	for step := range address.Module.Steps() {
		if skip--; skip < 0 && step.Key != "" {
			keys = append(keys, string(step.Key))
		}
	}
	if address.Key != "" {
		keys = append(keys, string(address.Key))
	}
	return keys
}

// sharesKey reports whether two instances have a key in common below the
// modules that they share.
func sharesKey(a, b addr.Instance, shared int) bool {
	keys := instanceKeys(a, shared)
	return slices.ContainsFunc(instanceKeys(b, shared), func(key string) bool { return slices.Contains(keys, key) })
}

// preferSameKey narrows candidates to those that share a key with n, if any do.
func preferSameKey(n *node, candidates []*node, shared int) []*node {
	if len(candidates) < 2 {
		return candidates
	}
	same := slices.DeleteFunc(slices.Clone(candidates), func(c *node) bool { return !sharesKey(n.address(), c.address(), shared) })
	if len(same) > 0 {
		return same
	}
	return candidates
}

// dependencies returns the blocks that the state says n depends on.
func (s *Search) dependencies(n *node) []trace.Target {
	var targets []trace.Target
	for _, address := range n.dependsOn {
		if block := s.blocks[string(addr.BlockOf(string(address)))]; block != nil {
			targets = append(targets, s.nearest(n, block))
		}
	}
	return targets
}

// nearest is block as a target in the module instances that it shares with n.
func (s *Search) nearest(n *node, block *plan.Block) trace.Target {
	own, other := s.plan.Module(n.address().Module), block.Module
	if own == nil {
		return trace.Target{Block: block}
	}
	for own != other {
		if own.Depth >= other.Depth {
			own = own.Call.Parent
		} else {
			other = other.Call.Parent
		}
	}
	return trace.Target{Block: block, Shared: own.Depth}
}
