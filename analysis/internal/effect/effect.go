// Package effect owns the one description of what a change does. Its hash is the
// fingerprint, and two changes are the same if their descriptions agree apart from
// each environment's own names.
//
// Facts hold real values, secrets included. Review files keep their hashes, so a fact
// that is added, dropped or spelled anew needs a new format of the review file.
package effect

import (
	"strings"
	"sync"

	"planreview/analysis/internal/config/eval"
	"planreview/analysis/internal/config/refgraph"
	"planreview/analysis/internal/plan"
	"planreview/analysis/internal/runs"
	"planreview/analysis/internal/secret"
)

// Kind says what a fact tells.
type Kind string

// The kinds of fact that describe a change.
const (
	// Action is what is done, and why. Its Name is "actions", "reason", "deferred" or,
	// with a Place, "forces replacement".
	Action Kind = "action"
	// Identity says which object is meant. With a Place, it is the Old value of a name or
	// an id. Otherwise its Name is "address", "deposed", "moved from" or "imported as".
	Identity Kind = "identity"
	// Provider is the provider's name or, with a Place, an argument of its block. Its
	// credentials are left out.
	Provider Kind = "provider"
	// Edit is a value that differs, at the deepest place where both sides have one shape.
	// So a list that grows is one edit, and one that is reordered is an edit at each index.
	Edit Kind = "edit"
	// Kept is a New value that stays as it is, and that the code sets or a replacement takes over.
	Kept Kind = "kept"
	// Behind is the expression behind an unknown value or a write-only argument.
	Behind Kind = "behind"
	// Run is a provisioner, an action or a program, or with a Place one of its arguments.
	// Its Name tells its position and its type.
	Run Kind = "run"
	// Loss is an Old value that decides what a destroy loses, such as force_destroy.
	Loss Kind = "loss"
	// Held is any other Old value of an object that is destroyed, unless it moves by itself.
	Held Kind = "held"
)

// The kinds of fact that stand in a Basis. Each has an address or a path as its Name.
const (
	// Code is the expression of a local, an output, a for_each or a module's argument.
	Code Kind = "code"
	// Input is the value of a variable, or the known attribute of another object.
	Input Kind = "input"
	// Read is a read during the apply. Its Basis is that read's own description.
	Read Kind = "read"
	// File is the content of a file, which is null where it cannot be read.
	File Kind = "file"
	// Unseen stands for what the plan leaves out of a module, as the JSON does locals and
	// dynamic blocks. Its Basis is all that these could draw on.
	Unseen Kind = "unseen"
)

// Fact is one thing that a change does. Do not modify it, since changes share facts.
type Fact struct {
	Kind Kind
	Name string
	// Place leads into the object, or into the block of a provider or a provisioner.
	Place plan.Path
	// New is the value of a fact that has only one, unless its kind says otherwise. An
	// expression is its constant, its sorted references or, with a source, its tokens.
	Old, New *plan.Value
	// Basis is what an expression draws on. The same fact may be reached by many ways, so
	// remember what was made of each pointer.
	Basis []*Fact
	// IsSecret is set where any part of the fact or of its Basis may be a secret,
	// although no value there is marked.
	IsSecret bool
}

// Describer describes the changes of one plan. It knows what that plan knows: over the
// JSON alone, its answers are the same whatever source is at hand. It is safe for
// concurrent use.
type Describer struct {
	plan      *plan.Plan
	graph     *refgraph.Graph
	secrets   *secret.Masker
	runs      *runs.Finder
	evaluator *eval.Evaluator

	// lock guards the facts that changes share.
	lock   sync.Mutex
	shared shared
}

// New returns the describer of a plan and its graph. The masker marks the secrets in the facts.
func New(p *plan.Plan, graph *refgraph.Graph, secrets *secret.Masker) *Describer {
	return &Describer{plan: p, graph: graph, secrets: secrets, runs: runs.New(p), evaluator: eval.New(p), shared: newShared()}
}

// Describe lists what a change does, in a fixed order. The facts live in the scratch, and point
// into before and after, which are the entry's values from [secret.Masker.Values].
func (d *Describer) Describe(s *Scratch, entry *plan.Change, before, after *plan.Value) []*Fact {
	return append(d.shown(s, entry, before, after), d.Unshown(entry, before, after)...)
}

// Unshown lists only those facts that come from the configuration, to which a source adds.
func (d *Describer) Unshown(entry *plan.Change, before, after *plan.Value) []*Fact {
	d.lock.Lock()
	defer d.lock.Unlock()
	return d.unshown(entry, before, after)
}

// shown lists the facts that stand in the entry itself.
func (d *Describer) shown(s *Scratch, entry *plan.Change, before, after *plan.Value) []*Fact {
	s.reset()
	s.addAction(entry)
	s.addValues(entry, d.argumentsOf(entry), before, after)
	return s.list
}

// unshown needs the lock to be held.
func (d *Describer) unshown(entry *plan.Change, before, after *plan.Value) []*Fact {
	facts := append(d.behind(entry, after), d.provider(entry)...)
	return append(facts, d.running(entry, before)...)
}

// argumentsOf returns the expressions that set an entry's values, as those of one block.
func (d *Describer) argumentsOf(entry *plan.Change) *plan.Expr {
	if block := d.plan.Block(entry.Address); block != nil {
		return &plan.Expr{Fields: block.Arguments}
	}
	if name, isOutput := strings.CutPrefix(entry.Address.Text, "output."); isOutput && d.plan.Root.Outputs[name] != nil {
		return &plan.Expr{Fields: map[string]*plan.Expr{"value": d.plan.Root.Outputs[name].Value}}
	}
	return nil
}

func text[Text ~string](s Text) *plan.Value {
	return &plan.Value{Kind: plan.String, Text: plan.Text(s)}
}

func hasAny(name string, words ...string) bool {
	for _, word := range words {
		if strings.Contains(name, word) {
			return true
		}
	}
	return false
}
