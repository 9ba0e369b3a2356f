package trace

import (
	"fmt"

	"planreview/analysis/internal/addr"
)

// gatherer unites reaches. Dropping repeats keeps a web of locals from growing
// exponentially.
type gatherer struct {
	Reach
	targets map[targetKey]bool
	inputs  map[Input]bool
	names   map[string]bool
}

type targetKey struct {
	block           addr.Block
	attribute, keys string
	shared          int
}

func (g *gatherer) add(other *Reach) {
	if g.names == nil {
		g.targets, g.inputs, g.names = map[targetKey]bool{}, map[Input]bool{}, map[string]bool{}
	}
	g.Opaque = g.Opaque || other.Opaque
	g.Keyed = g.Keyed || other.Keyed
	g.Targets = appendUnseen(g.Targets, other.Targets, g.targets, Target.key)
	g.Inputs = appendUnseen(g.Inputs, other.Inputs, g.inputs, itself)
	g.Variables = appendUnseen(g.Variables, other.Variables, g.names, itself)
	g.Locals = appendUnseen(g.Locals, other.Locals, g.names, itself)
}

func (t Target) key() targetKey {
	keys := string(t.Key)
	if t.ModuleKeys != nil {
		keys += fmt.Sprint(t.ModuleKeys)
	}
	return targetKey{t.Block.Address, t.Attribute.String(), keys, t.Shared}
}

func itself[T any](value T) T { return value }

func appendUnseen[T any, K comparable](list, more []T, seen map[K]bool, keyOf func(T) K) []T {
	for _, item := range more {
		if key := keyOf(item); !seen[key] {
			seen[key] = true
			list = append(list, item)
		}
	}
	return list
}
