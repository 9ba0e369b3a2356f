package against

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"
	"sync"

	"planreview/analysis/internal/config/refgraph"
	"planreview/analysis/internal/effect"
	"planreview/analysis/internal/plan"
	"planreview/analysis/internal/prepared"
	"planreview/analysis/internal/secret"
	"planreview/analysis/report"
)

// Side is one plan of a comparison.
type Side struct {
	Unit    *report.Unit
	changes []*report.Change
	// plan is nil for a bundle, which has only masked facts.
	plan *prepared.Plan
	real map[*report.Change]*prepared.Change
	// fromJSON and fromSource describe the changes without the code, and with it.
	fromJSON, fromSource func() *effect.Describer
	scratches            sync.Pool
}

// OfPlan returns the side of a plan whose real values are known. Decoded is that plan without its source.
func OfPlan(p *prepared.Plan, decoded *plan.Plan) *Side {
	s := &Side{Unit: p.Unit, plan: p, real: make(map[*report.Change]*prepared.Change, len(p.Changes))}
	s.scratches.New = func() any { return new(effect.Scratch) }
	for _, c := range p.Changes {
		if s.real[c.Shown] = c; !c.IsEmpty || c.Feeds {
			s.changes = append(s.changes, c.Shown)
		}
	}
	s.fromSource = sync.OnceValue(func() *effect.Describer { return effect.New(p.Plan, p.Graph, p.Secrets) })
	if s.fromJSON = s.fromSource; p.Source != nil {
		s.fromJSON = sync.OnceValue(func() *effect.Describer { return effect.New(decoded, refgraph.New(decoded), p.Secrets) })
	}
	return s
}

// OfBundle returns a side for each unit of a bundle.
func OfBundle(r *report.Report) []*Side {
	sides := map[*report.Unit]*Side{}
	var all []*Side
	for _, unit := range r.Units {
		sides[unit] = &Side{Unit: unit}
		all = append(all, sides[unit])
	}
	for _, c := range r.Changes {
		sides[c.Unit].changes = append(sides[c.Unit].changes, c)
	}
	return all
}

// Facts gives what a later comparison needs from a plan's bundle. It is computed on demand.
type Facts struct {
	plan *prepared.Plan
	side func() *Side
}

// FactsOf takes a plan, and the same plan as its JSON has it.
func FactsOf(p *prepared.Plan, decoded *plan.Plan) Facts {
	return Facts{p, sync.OnceValue(func() *Side { return OfPlan(p, decoded) })}
}

// Landmarks lists the names and ids that tell the plan's environment from another.
func (f Facts) Landmarks() []report.Fact { return landmarksOf(f.plan).published(f.plan.Secrets) }

// Effects lists what a change does by the JSON, and by the code. The second is nil without a source.
func (f Facts) Effects(c *report.Change) (byJSON, byCode func() []report.Fact) {
	if f.plan.Source != nil {
		byCode = func() []report.Fact { return f.side().published(c, true) }
	}
	return func() []report.Fact { return f.side().published(c, false) }, byCode
}

func (s *Side) landmarks() landmarks {
	switch {
	case s.plan != nil:
		return landmarksOf(s.plan)
	case s.Unit == nil || s.Unit.Landmarks == nil:
		return nil
	}
	return readLandmarks(s.Unit.Landmarks())
}

// statements says what a change does, with its real values.
func (s *Side) statements(c *report.Change, withCode bool) []statement {
	describer, entry := s.fromJSON, s.real[c].Entry
	var computed *plan.Computed
	if withCode {
		describer, computed = s.fromSource, s.plan.ComputedOf(entry)
	}
	before, after, giveBack := s.plan.Borrow(entry)
	defer giveBack()
	facts := s.scratches.Get().(*effect.Scratch)
	defer s.scratches.Put(facts)
	return statementsOf(describer().Describe(facts, entry, before, after), computed, s.plan.Secrets, withCode)
}

func (s *Side) published(c *report.Change, withCode bool) (facts []report.Fact) {
	// A hash would let a guess at a secret in the code be tested.
	mayHash := !slices.ContainsFunc(c.Fingerprint.Behind[report.CodeLayer:], func(layer report.Behind) bool { return layer.HoldsSecret })
	isCovered := map[report.Fact]bool{}
	statements := s.statements(c, withCode)
	facts = slices.Grow(facts, len(statements))
	for _, st := range statements {
		fact := st.masked(s.plan.Secrets)
		if st.isCode && !st.isSecret && mayHash && s.plan.Secrets.Find(st.value) == nil {
			fact.Value = fmt.Sprintf("%x", sha256.Sum256([]byte(st.place+"\x00"+st.value)))
		}
		// Not even the number of a secret's parts is told.
		if fact.Value != secret.Cover {
			facts = append(facts, fact)
		} else if !isCovered[fact] {
			facts, isCovered[fact] = append(facts, fact), true
		}
	}
	return facts
}

func (st statement) masked(secrets *secret.Masker) report.Fact {
	fact := report.Fact{Topic: secrets.Text(st.topic), IsCode: st.isCode, Doubt: string(st.doubt), Origin: st.origin}
	switch {
	case st.doubt != "":
	case st.isSecret || st.isCode:
		fact.Place, fact.Value = fact.Topic, secret.Cover
	default:
		fact.Place, fact.Value, fact.IsSetting = secrets.Text(st.place), secrets.Text(st.value), st.isSetting
	}
	return fact
}

// readStatements reads what a bundle says of a change.
func readStatements(c *report.Change, withCode bool) (all []statement) {
	facts := c.Effect
	if withCode {
		facts = c.EffectWithCode
	}
	for _, f := range facts() {
		st := statement{topic: plan.Text(f.Topic), place: plan.Text(f.Place), value: plan.Text(f.Value), isSetting: f.IsSetting, isCode: f.IsCode, origin: f.Origin}
		if st.doubt = doubt(f.Doubt); strings.Contains(f.Place+f.Value, secret.Cover) {
			st.doubt = lacksSecret
		}
		all = append(all, st)
	}
	return all
}
