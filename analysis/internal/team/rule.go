package team

import (
	"cmp"
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"
	"github.com/zclconf/go-cty/cty/function"

	"planreview/analysis/internal/config/eval"
	"planreview/analysis/internal/plan"
	"planreview/analysis/internal/prepared"
	"planreview/analysis/report"
)

// subject is a change under judgement. Its values are parsed only if a rule asks.
type subject struct {
	change    *prepared.Change
	unit      string
	variables map[string]cty.Value
}

func variableNames() []string {
	return []string{"before", "after", "address", "type", "action", "unit"}
}

func (s *subject) scope() map[string]cty.Value {
	if s.variables == nil {
		shown, unit := s.change.Shown, cty.StringVal(s.unit)
		if s.unit == "" {
			unit = cty.UnknownVal(cty.String)
		}
		s.variables = map[string]cty.Value{
			"before": eval.Value(s.change.Entry.Before()), "after": eval.Value(s.change.Entry.After()),
			"address": cty.StringVal(shown.Address), "type": cty.StringVal(shown.Type),
			"action": cty.StringVal(string(shown.Action)), "unit": unit,
		}
	}
	return s.variables
}

// changesOnly reports whether the change is a plain update of no other attribute.
func (s *subject) changesOnly(attributes []string) bool {
	if shown := s.change.Shown; shown.Action != report.Update || shown.MovedFrom != "" || shown.Import != "" {
		return false
	}
	differs := false
	for old, planned := range plan.Members(s.change.Entry.Before(), s.change.Entry.After()) {
		if !old.Equal(planned) {
			if differs = true; !slices.Contains(attributes, cmp.Or(old, planned).Key) {
				return false
			}
		}
	}
	return differs
}

// verdict says whether a rule applies to a change.
type verdict struct {
	applies bool
	// doubt says why that is only possible. It quotes no value.
	doubt string
}

func (r *rule) judge(s *subject, functions map[string]function.Function) verdict {
	c := s.change.Shown
	// A move must not take a resource out from under a rule that guards it.
	isPicked := r.picks(c, c.Address) || r.effect != approve && c.MovedFrom != "" && r.picks(c, c.MovedFrom)
	if !isPicked || s.unit != "" && !matches(r.units, s.unit) || r.onlyAttributes != nil && !s.changesOnly(r.onlyAttributes) {
		return verdict{}
	}
	v := verdict{applies: true}
	if r.when != nil {
		v = r.evaluate(&hcl.EvalContext{Variables: s.scope(), Functions: functions})
	}
	if r.units != nil && s.unit == "" {
		v.doubt = "The rule is for some units, and this plan has no name: give it one with --name."
	}
	return v
}

func (r *rule) evaluate(scope *hcl.EvalContext) verdict {
	value, problems := r.when.Value(scope)
	if at := slices.IndexFunc(problems, func(d *hcl.Diagnostic) bool { return !isAbsence(d) }); at >= 0 {
		// The detail may quote a value.
		return verdict{true, "Its condition cannot be computed for this change: " + problems[at].Summary + "."}
	}
	if problems.HasErrors() && r.readsUnknown(scope) {
		return verdict{true, notKnownYet}
	} else if problems.HasErrors() {
		return verdict{}
	}
	switch value, err := convert.Convert(value, cty.Bool); {
	case err != nil:
		return verdict{true, "Its condition is neither true nor false for this change."}
	case !value.IsKnown():
		return verdict{true, notKnownYet}
	default:
		return verdict{applies: !value.IsNull() && value.True()}
	}
}

const notKnownYet = "Its condition depends on something that is not known yet."

// readsUnknown finds the unknown half of "absent || unknown", which the error hides.
func (r *rule) readsUnknown(scope *hcl.EvalContext) bool {
	return slices.ContainsFunc(r.when.Variables(), func(variable hcl.Traversal) bool {
		value, problems := variable.TraverseAbs(scope)
		return !problems.HasErrors() && !value.IsWhollyKnown()
	})
}

// isAbsence reports whether a condition read what the change lacks: an attribute
// of another type, a key, or the old value of a creation. Within a for, it would
// hide what the other elements say, so there it is an error like any other.
func isAbsence(d *hcl.Diagnostic) bool {
	return (d.EvalContext == nil || d.EvalContext.Parent() == nil) && slices.Contains([]string{
		"Unsupported attribute", "Invalid index", "Attempt to get attribute from null value", "Attempt to index null value",
	}, d.Summary)
}

func (r *rule) finding(p *prepared.Plan, c *report.Change, v verdict) *report.Finding {
	f := &report.Finding{
		Rule: r.name, Kind: report.Policy, Severity: r.severity, Confidence: report.Proven, Change: c,
		Title: "Flagged by the team's rule " + r.name, Message: p.Secrets.Text(plan.Text(cmp.Or(r.message, "The team asks for a close look at this."))),
		Evidence: []string{"The rule is at " + place(r.at) + "."},
	}
	if r.effect == forbid {
		f.Forbids, f.Title = true, "Forbidden by the team's rule "+r.name
		f.Message = p.Secrets.Text(plan.Text(cmp.Or(r.message, "The team does not allow this.")))
		f.Remedy = "No approval or note clears this. Change the code, or have an exception added to the team file."
	}
	if v.doubt != "" {
		f.Confidence, f.Evidence = report.Possible, append(f.Evidence, v.doubt)
	}
	return f
}
