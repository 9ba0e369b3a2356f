package graph

import (
	"slices"
	"strings"

	"planreview/analysis/internal/addr"
	"planreview/analysis/internal/config/whatif"
	"planreview/analysis/internal/plan"
	"planreview/analysis/report"
)

// Verdict says what the old code tells about an edit.
type Verdict struct {
	Edit   *AttrChange
	Answer whatif.Answer
}

func (found Verdict) record(*View) { found.Edit.code = &found.Answer }

// Code says which edits of the code bring e about, where the old code is known.
func (e *AttrChange) Code() whatif.Answer {
	if e.code == nil {
		return whatif.Answer{}
	}
	return *e.code
}

// IsComputed reports whether the edits of the code that bring e about are known. That is
// final: no other step gives it a cause from the code.
func (e *AttrChange) IsComputed() bool { return e.Code().Sure != nil }

// Computed gives an edit its computed causes, in place of the links that it drops.
type Computed struct {
	Drops  []*Link
	Claims []Claim
	// Names each say what the cause with the same atom does, such as shifting indexes.
	Names []Claim
	// Unions are made once the claims are recorded.
	Unions []Union
}

func (c Computed) record(v *View) {
	for _, l := range c.Drops {
		l.Edit.links = slices.DeleteFunc(slices.Clone(l.Edit.links), func(other *Link) bool { return other == l })
	}
	for _, claim := range c.Claims {
		claim.record(v)
	}
	for _, name := range c.Names {
		unite(v.causeFor(name).find(), name.Edit.Cause())
	}
	for _, union := range c.Unions {
		union.record(v)
	}
}

// Union says that two causes are one. Either may never have been claimed.
type Union struct {
	A, B Key
	// IsLikeness is set where they only look like one to their author.
	IsLikeness bool
}

func (u Union) record(v *View) {
	if a, b := v.causes[u.A], v.causes[u.B]; a != nil && b != nil && a.find() != b.find() && unite(a.find(), b.find()) {
		a.find().HasLikeness = a.find().HasLikeness || u.IsLikeness
	}
}

// IsReaddressedInside reports whether e is a move or a rename from one block of
// the module to another.
func IsReaddressedInside(e *AttrChange, call *plan.Call) bool {
	if cause := e.Cause(); cause == nil || cause.Kind != report.CauseMoved && cause.Kind != report.CauseRenamed {
		return false
	}
	other := addr.Parse(e.Links()[0].Evidence.Name)
	if successor := e.Change.Successor(); successor != nil {
		other = successor.Address()
	}
	from, to := addr.Parting(other, e.Change.Address())
	inside := string(call.Module.Path) + "."
	gainsOrLosesKey := (other.Key == "") != (e.Change.Address().Key == "")
	return (from != to || gainsOrLosesKey) && strings.HasPrefix(string(addr.BlockOf(from)), inside) && strings.HasPrefix(string(addr.BlockOf(to)), inside)
}
