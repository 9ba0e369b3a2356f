// Package policy owns comparing two AWS policy documents by what they allow.
package policy

import (
	"slices"
	"strconv"
	"strings"

	"planreview/analysis/internal/hazard/rule"
	"planreview/analysis/internal/plan"
)

// Document is a parsed policy. Its values are the plan's own, marks included.
type Document struct {
	root       *plan.Value
	statements []statement
}

type statement struct {
	allows bool
	// scope holds the principals, actions and resources.
	scope      [3][]*plan.Value
	conditions map[string]condition
	spelling   string
}

// The places in a statement's scope.
const (
	principals = iota
	actions
	resources
)

var scopeNames = [3]string{"Principal", "Action", "Resource"}

// condition limits a statement to its values, or if negated to all but them.
type condition struct {
	values  []string
	negated bool
}

// Parse reads the policy in a string, or those of a list of blocks as one. It
// reports false for anything else.
func Parse(text *plan.Value) (Document, bool) {
	if text.Is(plan.List) {
		all := Document{root: text}
		for block := range text.All() {
			one, _ := Parse(block.Get("policy"))
			all.statements = append(all.statements, one.statements...)
		}
		return all, len(all.statements) > 0
	}
	document := Document{root: text.EmbeddedJSON()}
	for _, written := range rule.Elements(document.root.Get("Statement")) {
		document.statements = append(document.statements, readStatement(written))
	}
	return document, document.root.Get("Statement") != nil
}

func readStatement(written *plan.Value) statement {
	s := statement{allows: written.Get("Effect").Scalar() == "Allow" || written.Hides("Effect"), conditions: map[string]condition{}, spelling: spell(written)}
	for i, name := range scopeNames {
		s.scope[i] = slices.Collect(written.Get(name).Scalars())
		// NotAction and its kin are "everything", with a negated condition.
		if excepted := written.Get("Not" + name); excepted != nil {
			s.scope[i] = []*plan.Value{{Kind: plan.String, Text: "*"}}
			s.limit("Not", name, excepted)
		}
		if len(s.scope[i]) == 0 {
			s.scope[i] = unnamed()
		}
	}
	for operator := range written.Get("Condition").All() {
		for key := range operator.All() {
			s.limit(operator.Key, key.Key, key)
		}
	}
	return s
}

// FromBlocks reads the statement blocks of aws_iam_policy_document, as far as
// they are known.
func FromBlocks(blocks *plan.Value) (document Document) {
	for block := range blocks.All() {
		effect := block.Get("effect")
		s := statement{allows: effect.IsZero() || effect.Text == "Allow", conditions: map[string]condition{}}
		for principal := range block.Get("principals").All() {
			s.scope[principals] = slices.AppendSeq(s.scope[principals], principal.Get("identifiers").Scalars())
		}
		s.scope[actions] = slices.Collect(block.Get("actions").Scalars())
		s.scope[resources] = slices.Collect(block.Get("resources").Scalars())
		for written := range block.Get("condition").All() {
			s.limit(string(written.Get("test").Scalar()), string(written.Get("variable").Scalar()), written.Get("values"))
		}
		if block.Get("condition").Is(plan.Unknown) {
			s.limit("", "", nil)
		}
		for _, place := range []int{principals, resources} {
			if len(s.scope[place]) == 0 {
				s.scope[place] = unnamed()
			}
		}
		document.statements = append(document.statements, s)
	}
	return document
}

// unnamed stands for a part of the scope that a statement leaves out.
func unnamed() []*plan.Value { return []*plan.Value{{Kind: plan.String}} }

func (s statement) limit(operator, key string, values *plan.Value) {
	// Equals is Like without wildcards, so one can be compared with the other.
	operator = strings.Replace(strings.Replace(operator, "Like", "Equals", 1), "Arn", "String", 1)
	s.conditions[operator+" "+strings.ToLower(key)] = condition{texts(values), strings.Contains(operator, "Not")}
}

func texts(v *plan.Value) (all []string) {
	for scalar := range v.Scalars() {
		all = append(all, string(scalar.Text))
	}
	return all
}

// spell writes a value so that what means the same reads the same: lists are
// sets, one item is its list, and an empty Sid is none.
func spell(v *plan.Value) string {
	var parts []string
	for item := range v.All() {
		if v.Kind == plan.List {
			parts = append(parts, spell(item))
		} else if item.Key != "Sid" || item.Text != "" {
			parts = append(parts, strconv.Quote(item.Key)+":"+spell(item))
		}
	}
	slices.Sort(parts)
	parts = slices.Compact(parts)
	switch {
	case v.Is(plan.List) && len(parts) == 1:
		return parts[0]
	case v.Is(plan.List) || v.Is(plan.Object):
		return "(" + strings.Join(parts, ",") + ")"
	}
	return strconv.Quote(string(v.Scalar()))
}

// Equivalent reports whether two policies differ at most in order and spelling.
func Equivalent(a, b Document) bool { return spell(a.root) == spell(b.root) }
