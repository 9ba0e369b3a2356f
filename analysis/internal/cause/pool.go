package cause

import (
	"slices"

	"planreview/analysis/internal/plan"
	"planreview/analysis/internal/trace"
)

// poolKey names the instances of a block inside one module instance.
type poolKey struct {
	block  *plan.Block
	within string
}

// pool holds the changing instances of a block. A large one is indexed, so
// that thousands of instances that refer to thousands cost no more than a few.
type pool struct {
	nodes          []*node
	byKey, byToken map[string][]*node
}

// candidatesTried is how many instances of a block are compared with one edit.
const candidatesTried = 16

// candidates returns the changing instances that target can mean to e. Of many,
// it returns those that share a value or a key with e, and failing that the first.
func (s *Search) candidates(e *edit, target trace.Target) []*node {
	from := e.node.address()
	p := s.pool(from, target)
	found := p.nodes
	if len(found) > candidatesTried {
		found = p.closestTo(e, target)
	}
	rejects := func(n *node) bool { return n == e.node || !target.Admits(n.address()) }
	if slices.ContainsFunc(found, rejects) {
		return slices.DeleteFunc(slices.Clone(found), rejects)
	}
	return found
}

func (s *Search) pool(from plan.Address, target trace.Target) *pool {
	key := poolKey{target.Block, target.Within(from)}
	if p := s.pools[key]; p != nil {
		return p
	}
	p := &pool{}
	for _, entry := range s.plan.Tracer.Changes(from, trace.Target{Block: target.Block, Shared: target.Shared}) {
		p.nodes = append(p.nodes, s.byEntry[entry])
	}
	s.pools[key] = p
	return p
}

func (p *pool) closestTo(e *edit, target trace.Target) []*node {
	if p.byKey == nil {
		p.index(target.Shared)
	}
	var found []*node
	take := func(nodes []*node) {
		for _, n := range nodes {
			if len(nodes) <= candidatesTried && len(found) < 4*candidatesTried && !slices.Contains(found, n) {
				found = append(found, n)
			}
		}
	}
	take(p.byKey[target.Key])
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

func (p *pool) index(shared int) {
	p.byKey, p.byToken = map[string][]*node{}, map[string][]*node{}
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
}

// instanceKeys returns the keys of an address, less those of its first module calls.
func instanceKeys(address plan.Address, skip int) []string {
	var keys []string
	for step := range plan.ModuleSteps(address.Module) {
		if skip--; skip < 0 && step.Key != "" {
			keys = append(keys, step.Key)
		}
	}
	if address.Key != "" {
		keys = append(keys, address.Key)
	}
	return keys
}

// sharesKey reports whether two instances have a key in common below the
// modules that they share.
func sharesKey(a, b plan.Address, shared int) bool {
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
		if block := s.blocks[plan.WithoutKeys(address)]; block != nil {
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
