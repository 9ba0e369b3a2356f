package whatif

import (
	"maps"
	"slices"

	tfjson "github.com/hashicorp/terraform-json"

	"planreview/analysis/internal/addr"
	"planreview/analysis/internal/config/diff"
	"planreview/analysis/internal/plan"
)

// WorksAlone reports whether an atom, without any other, brings about something that was asked about.
func (t *Trials) WorksAlone(atom *Atom) bool { return t.works[atom] }

// Options tells which of some atoms decide what a new object is made with, or what a
// change's provisioners run. They bring no change about, and yet they have an effect.
func (t *Trials) Options(entry *plan.Change, isAsked func(*Atom) bool) (answer Answer) {
	block := t.New.Block(entry.Address)
	if block == nil || entry.Deposed != "" {
		return answer
	}
	add := func(in *reach, value probe) {
		for _, e := range in.edits {
			if atom := t.atoms[e]; isAsked(atom) && t.IsLoaded(e) && !t.OnlyDeclares(e) && !answer.Has(atom) && compare(value(t.planned), value.in(t.trialWithout(atom))) == changed {
				answer = answer.and(Answer{Sure: []*Atom{atom}, Edits: []*diff.CodeEdit{e}})
			}
		}
	}
	if entry.Does(tfjson.ActionCreate) {
		for _, u := range t.usesOf[block] {
			add(u.reach, t.argumentProbe(entry.Address, plan.Path{plan.Attr(u.argument)}))
		}
	}
	if entry.Does(tfjson.ActionCreate) || entry.Does(tfjson.ActionDelete) {
		for i, provisioner := range block.Provisioners {
			if provisioner.When == "destroy" && !entry.Does(tfjson.ActionDelete) || provisioner.When != "destroy" && !entry.Does(tfjson.ActionCreate) {
				continue
			}
			for _, name := range slices.Sorted(maps.Keys(provisioner.Arguments)) {
				in := &reach{}
				in.add(t.At(diff.OfBlock(block), "provisioner", nil)...)
				t.follow(in, provisioner.Arguments[name], nil)
				add(in, provisionerProbe(entry.Address, i, name))
			}
		}
	}
	return answer
}

// provisionerProbe computes an argument of a provisioner. Its self is not known, so the code counts too.
func provisionerProbe(address addr.Instance, i int, name string) probe {
	return func(v *trial) result {
		block := v.Block(address)
		if block == nil || i >= len(block.Provisioners) || block.Provisioners[i].Arguments[name] == nil {
			return result{isAbsent: true}
		}
		expr := block.Provisioners[i].Arguments[name]
		if expr.Span == nil {
			return uncomputed()
		}
		return result{value: &plan.Value{Kind: plan.String, Text: expr.Span.Text + v.At(address).Outline(expr)}}
	}
}
