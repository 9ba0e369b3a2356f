package plan

import tfjson "github.com/hashicorp/terraform-json"

// conditionJSON is a check as Terraform 1.2 and 1.3 wrote it.
type conditionJSON struct {
	Address string `json:"address"`
	Result  bool   `json:"result"`
	Unknown bool   `json:"unknown"`
	Message string `json:"error_message"`
}

func (d *document) failedChecks() []Check {
	var failed []Check
	isFailure := func(status tfjson.CheckStatus) bool {
		return status == tfjson.CheckStatusFail || status == tfjson.CheckStatusError
	}
	for _, check := range d.checks {
		before := len(failed)
		for _, instance := range check.Instances {
			if isFailure(instance.Status) {
				var messages []string
				for _, problem := range instance.Problems {
					messages = append(messages, problem.Message)
				}
				failed = append(failed, Check{instance.Address.ToDisplay, instance.Status, messages})
			}
		}
		if len(failed) == before && isFailure(check.Status) {
			failed = append(failed, Check{Address: check.Address.ToDisplay, Status: check.Status})
		}
	}
	for _, condition := range d.conditions {
		if !condition.Result && !condition.Unknown && len(d.checks) == 0 {
			failed = append(failed, Check{condition.Address, tfjson.CheckStatusFail, []string{condition.Message}})
		}
	}
	return failed
}
