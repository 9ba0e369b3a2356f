package addr

import (
	"iter"
	"strings"
)

// Module is the address of a module instance, such as module.a["x"].module.b.
// The root module's is empty.
type Module string

// Step is one call in a module instance's address.
type Step struct {
	Name string
	Key  Key
	// Instance is the address up to and including this step.
	Instance Module
}

// Unkeyed returns the address of the call: that of the instance without its own key.
func (s Step) Unkeyed() string { return strings.TrimSuffix(string(s.Instance), string(s.Key)) }

// Steps yields the calls that lead from the root to the instance.
func (m Module) Steps() iter.Seq[Step] {
	return func(yield func(Step) bool) {
		for at := 0; at < len(m) && strings.HasPrefix(string(m[at:]), "module."); at++ {
			name, rest := CutName(string(m[at+len("module."):]))
			key, rest := CutKey(rest)
			at = len(m) - len(rest)
			if !yield(Step{name, key, m[:at]}) {
				return
			}
		}
	}
}

// Outer returns the instance around this one that is the given number of calls
// below the root.
func (m Module) Outer(depth int) Module {
	var outer Module
	for step := range m.Steps() {
		if depth--; depth < 0 {
			break
		}
		outer = step.Instance
	}
	return outer
}

// Block returns the module block that makes the instance.
func (m Module) Block() Block { return BlockOf(string(m)) }

// Contains reports whether other is the instance itself, or lies inside it.
func (m Module) Contains(other Module) bool { return contains(string(m), string(other)) }

// Qualify returns the whole address of something inside the instance.
func (m Module) Qualify(name string) string {
	if m == "" {
		return name
	}
	return string(m) + "." + name
}
