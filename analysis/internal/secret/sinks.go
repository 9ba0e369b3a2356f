package secret

import (
	"iter"
	"slices"

	"planreview/analysis/internal/addr"
	"planreview/analysis/internal/config/refgraph"
	"planreview/analysis/internal/plan"
	"planreview/analysis/internal/provider"
)

// grounds is why a place in the code holds a secret.
type grounds uint8

const (
	// declared is sensitive(), a sensitive or ephemeral variable or output, or a write-only argument.
	declared grounds = iota
	// markedInPlan is an argument that the plan or the provider marks.
	markedInPlan
	// namedSurely and namedUsually are a secret's name, such as "password" or "token".
	namedSurely
	namedUsually
	// givenToUnread is an argument of a module whose code is missing.
	givenToUnread
	allGrounds
)

// sinks holds the places where secrets end up, by their grounds.
type sinks [allGrounds][]refgraph.Part

func (s *sinks) add(why grounds, n *refgraph.Node, path refgraph.Path) {
	s[why] = append(s[why], refgraph.Part{Node: n, Path: path})
}

// addWritten adds the places that the code itself tells of.
func (s *sinks) addWritten(nodes iter.Seq[*refgraph.Node]) {
	for n := range nodes {
		switch n.Kind {
		case refgraph.Function:
			if n.Name == "sensitive" {
				s.add(declared, n, "")
			}
		case refgraph.Variable:
			s.addVariable(n)
		case refgraph.Output:
			if output := n.Module.Outputs[n.Name]; output.Sensitive || output.Ephemeral {
				s.add(declared, n, "")
			}
			s.addNamed(n.Name, n)
		case refgraph.Argument:
			s.addArgument(n)
		case refgraph.Local:
			s.addNamed(n.Name, n)
		default:
			s.addMembers(n, s.addNamed)
		}
	}
}

func (s *sinks) addVariable(n *refgraph.Node) {
	switch variable := n.Module.Variables[n.Name]; {
	case variable != nil && (variable.Sensitive || variable.Ephemeral):
		s.add(declared, n, "")
	case n.Call != nil && n.Call.Span != nil && (variable == nil || n.Module.Dir == ""):
		s.add(givenToUnread, n, "")
	}
	s.addNamed(n.Name, n)
}

func (s *sinks) addArgument(n *refgraph.Node) {
	if n.Block != nil && slices.Contains(provider.SecretAttributes(addr.Instance{Resource: n.Block.Resource}.Type()), n.Name) {
		s.add(markedInPlan, n, "")
	}
	if n.Block != nil || n.Call != nil {
		s.addNamed(n.Name, n)
		return
	}
	// In a provider, a backend or a connection, a token is one whatever it looks like.
	addCredential := func(name string, value *refgraph.Node) {
		if meaningOf(name) != ordinary {
			s.add(namedSurely, value, "")
		}
	}
	addCredential(n.Name, n)
	for part := range refgraph.NewWalk(refgraph.Copies).From(refgraph.Part{Node: n}) {
		s.addMembers(part.Node, addCredential)
	}
}

// addMembers calls add with each member of n, and the name that it goes by.
func (s *sinks) addMembers(n *refgraph.Node, add func(name string, value *refgraph.Node)) {
	var pairName string
	for name, member := range n.Members() {
		if name == "name" || name == "key" {
			pairName = string(member.Value.Scalar())
		}
	}
	for name, member := range n.Members() {
		if add(name, member); name == "value" {
			add(pairName, member)
		}
	}
}

func (s *sinks) addNamed(name string, n *refgraph.Node) {
	switch of := meaningOf(name); {
	case provider.IsWriteOnly(name):
		s.add(declared, n, "")
	case of == surely:
		s.add(namedSurely, n, "")
	case of != ordinary:
		s.add(namedUsually, n, "")
	}
}

// markedPlaces holds what a plan marks in any instance of each block.
type markedPlaces struct {
	arguments map[markedPlace]bool
	texts     map[plan.Text]bool
}

func newMarkedPlaces() markedPlaces {
	return markedPlaces{map[markedPlace]bool{}, map[plan.Text]bool{}}
}

type markedPlace struct {
	block    addr.Block
	argument string
	path     refgraph.Path
}

func (m markedPlaces) note(block addr.Block, object *plan.Value) {
	for attribute := range object.All() {
		m.noteAt(markedPlace{block, attribute.Key, ""}, attribute)
	}
}

func (m markedPlaces) noteAt(at markedPlace, v *plan.Value) {
	if v.Sensitive {
		m.arguments[at] = true
		for leaf := range v.Scalars() {
			m.texts[leaf.Text] = true
		}
		return
	}
	for item := range v.All() {
		if item.HasSensitive() {
			m.noteAt(markedPlace{at.block, at.argument, at.path.Join(refgraph.Key(item.Key))}, item)
		}
	}
}

// addMarked adds the arguments of one version of the code that the plan marks.
func (s *sinks) addMarked(marked markedPlaces, v Version) {
	for at := range marked.arguments {
		if block := v.Plan.Block(addr.Parse(string(at.block))); block != nil {
			s.add(markedInPlan, v.Graph.Of(block.Arguments[at.argument]), at.path)
		}
	}
}
