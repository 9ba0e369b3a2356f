package secret

import "planreview/analysis/internal/plan"

// remoteState hands on another stack's outputs, without their marks.
const remoteState = "terraform_remote_state"

// Received lists, for each plan, the secrets that it takes in unmarked and that
// another plan marks: one unit's outputs are another's inputs.
func Received(plans []*plan.Plan) [][]plan.Text {
	received := make([][]plan.Text, len(plans))
	if len(plans) < 2 {
		return received
	}
	offered := &spellings{known: map[string]bool{}}
	for _, p := range plans {
		offered.addOffered(p)
	}
	if len(offered.patterns) == 0 {
		return received
	}
	x := newIndex(offered.patterns)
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
func (s *spellings) addOffered(p *plan.Plan) {
	for _, output := range p.StateOutputs {
		s.addSensitive(output)
	}
	for _, output := range p.Outputs {
		if output.HasMarks() {
			s.addSensitive(output.Before())
			s.addSensitive(output.After())
		}
	}
	for name, value := range p.Variables {
		if p.Root.IsSensitive(name) {
			for leaf := range value.Scalars() {
				s.add(string(leaf.Text))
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
