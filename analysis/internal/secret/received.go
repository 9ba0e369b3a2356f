package secret

import "planreview/analysis/internal/plan"

// remoteState hands on another stack's outputs, without their marks.
const remoteState = "terraform_remote_state"

// Received lists, for each plan, the secrets that it takes in unmarked and that
// another plan marks: one unit's outputs are another's inputs.
func Received(plans []*plan.Plan) [][]plan.Text { return received(plans, currentFor) }

func received(plans []*plan.Plan, policyFor func(*plan.Plan) policy) [][]plan.Text {
	received := make([][]plan.Text, len(plans))
	if len(plans) < 2 {
		return received
	}
	offered := newSpellings(plan.Allowance{})
	for _, p := range plans {
		offered.allowance = p.Allowance()
		offered.addOffered(p, policyFor(p))
	}
	if len(offered.patterns) == 0 {
		return received
	}
	x := newIndex(offered.patterns, plan.Allowance{})
	for i, p := range plans {
		for _, input := range unmarkedInputs(p) {
			for leaf := range input.Scalars() {
				for _, r := range x.findPlain(string(leaf.Text)) {
					received[i] = append(received[i], leaf.Text[r.Start:r.End])
				}
			}
		}
	}
	return received
}

// addOffered adds a plan's sensitive outputs and variables.
func (s *spellings) addOffered(p *plan.Plan, by policy) {
	for _, output := range p.StateOutputs {
		by.learn(s, output, origin{})
	}
	for _, output := range p.Outputs {
		if output.HasMarks() {
			by.learn(s, output.Before(), origin{})
			by.learn(s, output.After(), origin{})
		}
	}
	for name, value := range p.Variables {
		if p.Root.IsSensitive(name) {
			for leaf := range value.Scalars() {
				by.learnSecret(s, string(leaf.Text))
			}
		}
	}
}

func unmarkedInputs(p *plan.Plan) []*plan.Value {
	var inputs []*plan.Value
	for name, value := range p.Variables {
		if !p.Root.IsSensitive(name) {
			inputs = append(inputs, value)
		}
	}
	for _, stored := range p.State {
		if stored.Address.Type() == remoteState {
			inputs = append(inputs, stored.Values().Get("outputs"))
		}
	}
	return inputs
}
