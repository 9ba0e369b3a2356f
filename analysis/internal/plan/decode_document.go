package plan

import (
	"cmp"
	"errors"
	"maps"
	"slices"

	"planreview/analysis/internal/addr"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	tfjson "github.com/hashicorp/terraform-json"
)

// document is a plan as its JSON spells it.
type document struct {
	formatVersion, terraformVersion, timestamp string

	errored, complete *bool

	resources, drift entries
	deferred         []deferredJSON
	outputs          map[string]changeJSON
	invocations      []invocationJSON
	laterInvocations []deferredJSON
	relevant         []Relevant
	checks           []tfjson.CheckResultStatic
	conditions       []conditionJSON
	state            stateJSON

	variables, configuration raw
}

func (d *document) decodeSection(key string, decoder *jsontext.Decoder, options json.Options) error {
	var section any
	switch key {
	case "format_version", "plan_format_version":
		section = &d.formatVersion
	case "terraform_version":
		section = &d.terraformVersion
	case "timestamp":
		section = &d.timestamp
	case "errored":
		section = &d.errored
	case "complete":
		section = &d.complete
	case "resource_changes":
		section = &d.resources
	case "resource_drift":
		section = &d.drift
	case "deferred_changes":
		section = &d.deferred
	case "output_changes":
		section = &d.outputs
	case "action_invocations":
		section = &d.invocations
	case "deferred_action_invocations":
		section = &d.laterInvocations
	case "relevant_attributes":
		section = &d.relevant
	case "checks":
		section = &d.checks
	case "condition_results":
		section = &d.conditions
	case "prior_state":
		section = &d.state
	case "variables":
		section = &d.variables
	case "configuration":
		section = &d.configuration
	default:
		_, err := decoder.ReadValue()
		return err
	}
	return json.UnmarshalDecode(decoder, section, options)
}

func (d *document) plan() (*Plan, error) {
	p := &Plan{
		FormatVersion: d.formatVersion, TerraformVersion: d.terraformVersion, Timestamp: d.timestamp,
		Errored: d.errored != nil && *d.errored, Complete: d.complete != nil && *d.complete, Incomplete: d.complete != nil && !*d.complete,
		Resources: d.resources, Drift: d.drift, Relevant: d.relevant, Checks: d.failedChecks(),
		Variables: map[string]*Value{}, hasErroredKey: d.errored != nil,
	}
	for _, deferred := range d.deferred {
		change := deferred.Resource.change()
		change.DeferredReason = deferred.Reason
		p.Resources = append(p.Resources, change)
	}
	if slices.ContainsFunc(p.Resources, func(c *Change) bool { return c.Address.Text == "" }) {
		return nil, errors.New("an entry of resource_changes has no address")
	}
	if slices.ContainsFunc(p.Resources, lacksAction) {
		return nil, errors.New("an entry of resource_changes has no action")
	}
	slices.SortStableFunc(p.Resources, byAddress)
	slices.SortStableFunc(p.Drift, byAddress)
	for _, name := range slices.Sorted(maps.Keys(d.outputs)) {
		output := d.outputs[name]
		change := output.change("output." + name)
		change.isOutput = true
		p.Outputs = append(p.Outputs, change)
	}
	for _, invocation := range d.invocations {
		p.Invocations = append(p.Invocations, invocation.change(""))
	}
	for _, deferred := range d.laterInvocations {
		p.Invocations = append(p.Invocations, deferred.Invocation.change(deferred.Reason))
	}
	for variable := range parseMarked(d.variables, "", "").All() {
		p.Variables[variable.Key] = variable.Get("value")
	}
	p.readState(&d.state)

	configuration, err := parseValid(string(d.configuration))
	if err != nil {
		return nil, err
	}
	p.readConfiguration(configuration)
	return p, nil
}

// lacksAction finds a damaged entry, which must not pass for a no-op.
func lacksAction(c *Change) bool {
	return len(c.Actions) == 0 && (c.Actions == nil || !c.Before().Equal(c.After()))
}

// byAddress makes every later result independent of the order of the JSON.
func byAddress(a, b *Change) int {
	return cmp.Or(addr.Compare(a.Address.Text, b.Address.Text), cmp.Compare(a.Deposed, b.Deposed))
}
