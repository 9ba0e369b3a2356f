package load

import (
	"errors"
	"fmt"
	"strings"

	"planreview/analysis/internal/plan"
)

// take gives a module of a plan's text all that the code declares: a text has no
// configuration to match it against.
func (r *reader) take(module *plan.Module, declared *declarations) error {
	if r.calls++; module.Depth > maxCallDepth || r.calls > maxCalls {
		return fmt.Errorf("its modules are called over %d deep or %d times, which is the limit", maxCallDepth, maxCalls)
	}
	declared.fill(module, nil)
	return nil
}

const anotherText = "; name the saved plan or the code that this text was made from"

// matchText checks the code against what a text does show: each change has a block,
// which does not spell out a value that the plan takes away.
func matchText(draft *plan.Plan) error {
	for _, entry := range draft.Resources {
		block := draft.Block(entry.Address)
		isPlanned := entry.Actions.Create() || entry.Actions.Update() || entry.Replaces()
		switch {
		case !isPlanned || block == nil && isUnread(draft.Root, entry):
		case block == nil:
			return errors.New("it lacks " + string(entry.Address.Block()) + anotherText)
		default:
			if err := matchLiterals(block, entry); err != nil {
				return err
			}
		}
	}
	return nil
}

// isUnread reports whether an entry lies in a module whose code is not installed.
func isUnread(module *plan.Module, entry *plan.Change) bool {
	for step := range entry.Address.Module.Steps() {
		call := module.Calls[step.Name]
		if call == nil {
			return false
		}
		if module = call.Module; module.Dir == "" {
			return true
		}
	}
	return false
}

// matchLiterals finds code from before the edit, which still has an old value. Any
// other difference may be the provider's, as when it plans a checksum.
func matchLiterals(block *plan.Block, entry *plan.Change) error {
	before, after := entry.Before(), entry.After()
	for planned := range after.All() {
		written, old := block.Arguments[planned.Key], before.Get(planned.Key)
		if written == nil || written.Constant.Scalar() == "" || planned.Sensitive || planned.Scalar() == "" || planned.Equal(old) {
			continue
		}
		if written.Constant.Equal(old) && !strings.EqualFold(string(old.Text), string(planned.Text)) {
			return errors.New(position(written.Span) + ": " + string(block.Address) + "." + planned.Key + " is not what was planned" + anotherText)
		}
	}
	return nil
}

// matchText requires the state to hold each object whose id the text shows.
func (s *state) matchText(p *plan.Plan) error {
	ids := map[plan.Text]bool{}
	for _, resource := range s.Resources {
		for _, instance := range resource.Instances {
			ids[parseRaw(instance.Attributes).Get("id").Scalar()] = true
		}
	}
	for _, entry := range p.Resources {
		if id := entry.Before().Get("id"); entry.Matters() && !entry.Address.IsData() && id.Scalar() != "" && !id.Sensitive && !ids[id.Text] {
			return errors.New("it was planned against another state" + anotherText)
		}
	}
	return nil
}
