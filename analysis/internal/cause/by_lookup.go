package cause

import (
	"slices"
	"strings"

	"planreview/analysis/internal/addr"
	"planreview/analysis/internal/config/trace"
	"planreview/analysis/internal/plan"
	"planreview/analysis/report"
)

// byLookup finds the values that come from a data source with a new result.
// The JSON holds only the new result, and does not say that it changed.
func (s *Search) byLookup() {
	if len(s.state.lookups) == 0 {
		return
	}
	for e := range s.open(known) {
		if e.doubtful {
			continue
		}
		from := s.sourcesOf(e)
		targets := from.Targets
		if from.Opaque {
			targets = slices.Concat(targets, s.dependencies(e.node))
		}
		for _, target := range targets {
			s.explainByLookup(e, target, true)
		}
		if from.Opaque {
			for _, target := range s.lookupsAround(e.node) {
				s.explainByLookup(e, target, false)
			}
		}
	}
	for e := range s.openWholes(report.Create, report.Delete) {
		// A new block that repeats over a lookup says nothing about the lookup.
		if !s.existed(e.node) {
			continue
		}
		from := s.sourcesOf(e)
		if e.node.does(report.Create) {
			e.new = instanceNames(e.node)
		} else if len(from.Variables) == 0 && !from.Opaque {
			e.old = instanceNames(e.node)
		}
		for _, target := range from.Targets {
			s.explainByLookup(e, target, true)
		}
	}
}

// lookupsAround returns the data sources that a local can pass to n without the
// state recording it: those of its own module, and of the modules above.
func (s *Search) lookupsAround(n *node) []trace.Target {
	var targets []trace.Target
	for module := s.plan.Module(n.address().Module); module != nil; module = parentOf(module) {
		for _, block := range s.state.lookupBlocks[module] {
			targets = append(targets, trace.Target{Block: block, Shared: module.Depth})
		}
	}
	return targets
}

func parentOf(module *plan.Module) *plan.Module {
	if module.Call == nil {
		return nil
	}
	return module.Call.Parent
}

// explainByLookup looks for target's result in e, which may be known to depend on it.
func (s *Search) explainByLookup(e *edit, target trace.Target, isDependency bool) {
	if renders(target.Block) {
		return
	}
	lookups := s.state.lookups[poolKey{target.Block, string(target.Within(e.node.address()))}]
	for _, l := range firstOf(lookups, 4*candidatesTried) {
		if e.isExplained() || !target.Admits(l.Address) {
			continue
		}
		attribute, value := l.resultIn(e, target)
		if attribute == "" && isDependency {
			attribute, value = l.partIn(e)
		}
		if attribute == "" {
			attribute = l.lossIn(e, target)
		}
		if attribute == "" {
			continue
		}
		confidence, detail := report.Likely, "The new value is the lookup's result. The JSON does not hold the earlier result, so the configuration may instead have been pointed at it."
		if earlier := s.earlierResult(l.Address); earlier != nil {
			if holds(opened(earlier.Get(attribute)), value) || earlier.Get(attribute).Equal(l.result().Get(attribute)) {
				continue
			}
			confidence, detail = report.Proven, "The saved plan holds the lookup's earlier result, which was different."
		} else if s.wasHeld(string(l.block.Address), value) {
			continue
		}
		s.plan.Unit.SourceWouldHelp = s.plan.Unit.SourceWouldHelp || s.plan.Source == nil
		r := s.rootFor(string(l.block.Address), root{
			kind: report.CauseDataSource, confidence: confidence, origin: l.Address.Text, title: l.title(), detail: detail,
		})
		if r.origin != l.Address.Text {
			r.origin = string(l.block.Address)
		}
		e.startAt(r, "equal value", confidence, e.subject()+" follows the new "+attribute+" of "+l.Address.Text)
	}
}

// resultIn returns the result of the lookup that e brings in, if there is one.
// An argument is no result, and a common word needs a reference to count.
func (l *lookup) resultIn(e *edit, target trace.Target) (attribute, value string) {
	isReferenced, namesAttribute := len(target.Via) > 0, len(target.Attribute) > 0
	for result := range l.result().All() {
		isMeant := target.Attribute.Attribute() == result.Key || !namesAttribute && l.block.Arguments[result.Key] == nil
		if !isMeant {
			continue
		}
		values := opened(result)
		for _, text := range values {
			isTelling := isReferenced && (namesAttribute || isDistinctive(text)) || isIdentifying(text)
			if len(text) <= len(value) || !isTelling || !e.gains(text) {
				continue
			}
			// An addition that merely mentions a result, such as the account's id, is not the lookup's.
			isNewElement := len(values) > 1 && (isReferenced || e.addsOnly(values))
			if len(e.old) > 0 || e.form == whole || isNewElement {
				attribute, value = result.Key, text
			}
		}
	}
	return attribute, value
}

// lossIn returns the collection that e refers to, if e takes out only what the
// collection does not have.
func (l *lookup) lossIn(e *edit, target trace.Target) string {
	result := l.result().Get(target.Attribute.Attribute())
	if len(e.new) > 0 || len(e.old) == 0 || result.Len() == 0 || !newVariable("", result).fills(e) {
		return ""
	}
	return result.Key
}

// partIn returns a result, such as a file's content, from which e can have
// picked all that it adds, with the most telling part of that.
func (l *lookup) partIn(e *edit) (attribute, value string) {
	for result := range l.result().All() {
		if l.block.Arguments[result.Key] != nil {
			continue
		}
		if part := e.pickedFrom(opened(result)); part != "" {
			return result.Key, part
		}
	}
	return "", ""
}

// opened returns a value's scalars, with those of any JSON inside them.
func opened(v *plan.Value) []string {
	found := texts(v)
	for scalar := range v.Scalars() {
		found = append(found, texts(scalar.EmbeddedJSON())...)
	}
	return found
}

func (s *Search) earlierResult(address addr.Instance) *plan.Value {
	if s.plan.Source == nil {
		return nil
	}
	return s.plan.Source.EarlierReads[address.Text]
}

func (l *lookup) title() string {
	if !l.result().Get("most_recent").IsTrue() {
		return "New result from " + l.Address.Resource
	}
	kind := l.Address.Type()
	noun := kind[strings.LastIndexByte(kind, '_')+1:]
	if len(noun) <= len("ami") {
		noun = strings.ToUpper(noun)
	}
	return "Newer " + noun + " from " + l.Address.Resource
}
