package plan

import (
	"cmp"
	"errors"
	"maps"
	"slices"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	tfjson "github.com/hashicorp/terraform-json"
)

// document is a plan as its JSON spells it.
type document struct {
	formatVersion, terraformVersion, timestamp string

	errored  bool
	complete *bool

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

// entries is a list of changes, each converted as soon as it is read.
type entries []*Change

func (list *entries) UnmarshalJSONFrom(decoder *jsontext.Decoder) error {
	if decoder.PeekKind() != '[' {
		return json.UnmarshalDecode(decoder, new([]entryJSON))
	}
	if _, err := decoder.ReadToken(); err != nil {
		return err
	}
	var entry entryJSON
	for decoder.PeekKind() != ']' {
		entry = entryJSON{}
		if err := json.UnmarshalDecode(decoder, &entry); err != nil {
			return err
		}
		*list = append(*list, entry.change())
	}
	_, err := decoder.ReadToken()
	return err
}

type entryJSON struct {
	Address         string              `json:"address"`
	PreviousAddress string              `json:"previous_address"`
	Type            string              `json:"type"`
	Provider        string              `json:"provider_name"`
	Deposed         string              `json:"deposed"`
	Reason          tfjson.ActionReason `json:"action_reason"`
	Change          changeJSON          `json:"change"`
}

type changeJSON struct {
	Actions         tfjson.Actions `json:"actions"`
	Before          raw            `json:"before"`
	After           raw            `json:"after"`
	Unknown         raw            `json:"after_unknown"`
	BeforeSensitive raw            `json:"before_sensitive"`
	AfterSensitive  raw            `json:"after_sensitive"`
	ReplacePaths    []Path         `json:"replace_paths"`
	Importing       raw            `json:"importing"`
}

type deferredJSON struct {
	Reason     string         `json:"reason"`
	Resource   entryJSON      `json:"resource_change"`
	Invocation invocationJSON `json:"action_invocation"`
}

type invocationJSON struct {
	Address   string `json:"address"`
	Type      string `json:"type"`
	Provider  string `json:"provider_name"`
	Values    raw    `json:"config_values"`
	Sensitive raw    `json:"config_sensitive"`
	Unknown   raw    `json:"config_unknown"`
	Trigger   struct {
		Resource string `json:"triggering_resource_address"`
		Event    string `json:"action_trigger_event"`
	} `json:"lifecycle_action_trigger"`
}

// conditionJSON is a check as Terraform 1.2 and 1.3 wrote it.
type conditionJSON struct {
	Address string `json:"address"`
	Result  bool   `json:"result"`
	Unknown bool   `json:"unknown"`
	Message string `json:"error_message"`
}

func (e *entryJSON) change() *Change {
	change := e.Change.change(e.Address)
	change.Type, change.Provider, change.Deposed, change.Reason = e.Type, e.Provider, e.Deposed, e.Reason
	if e.PreviousAddress != e.Address {
		change.PreviousAddress = e.PreviousAddress
	}
	return change
}

func (c *changeJSON) change(address string) *Change {
	change := &Change{
		Address:      ParseAddress(address),
		Actions:      c.Actions,
		ReplacePaths: c.ReplacePaths,

		before: c.Before, after: c.After, unknown: c.Unknown,
		beforeSensitive: c.BeforeSensitive, afterSensitive: c.AfterSensitive,
	}
	if c.Importing != nil && string(c.Importing) != "null" {
		change.Importing = parseMarked(c.Importing, nil, nil)
	}
	return change
}

func (i *invocationJSON) change(deferredReason string) *Change {
	return &Change{
		Address: ParseAddress(i.Address), Type: i.Type, Provider: i.Provider,
		Actions: tfjson.Actions{ActionInvoke}, Reason: tfjson.ActionReason(i.Trigger.Event),
		DeferredReason: deferredReason, InvokedBy: i.Trigger.Resource,
		after: i.Values, unknown: i.Unknown, afterSensitive: i.Sensitive,
	}
}

func (d *document) plan() (*Plan, error) {
	p := &Plan{
		FormatVersion: d.formatVersion, TerraformVersion: d.terraformVersion, Timestamp: d.timestamp,
		Errored: d.errored, Incomplete: d.complete != nil && !*d.complete,
		Resources: d.resources, Drift: d.drift, Relevant: d.relevant, Checks: d.failedChecks(),
		Variables: map[string]*Value{},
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
	for variable := range parseMarked(d.variables, nil, nil).All() {
		p.Variables[variable.Key] = variable.Get("value")
	}
	p.readState(&d.state)

	parser := newParser(d.configuration)
	defer parser.release()
	configuration, err := parser.value(0)
	if errors.Is(err, ErrTooDeep) {
		return nil, err
	}
	p.readConfiguration(&configuration)
	return p, nil
}

// lacksAction finds a damaged entry, which must not pass for a no-op.
func lacksAction(c *Change) bool {
	return len(c.Actions) == 0 && (c.Actions == nil || !c.Before().Equal(c.After()))
}

// byAddress makes every later result independent of the order of the JSON.
func byAddress(a, b *Change) int {
	return cmp.Or(CompareAddresses(a.Address.Text, b.Address.Text), cmp.Compare(a.Deposed, b.Deposed))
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
