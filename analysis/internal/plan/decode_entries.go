package plan

import (
	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	tfjson "github.com/hashicorp/terraform-json"

	"planreview/analysis/internal/addr"
)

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
		Resource  string `json:"triggering_resource_address"`
		Event     string `json:"action_trigger_event"`
		Block     int    `json:"action_trigger_block_index"`
		Action    int    `json:"actions_list_index"`
		OnFailure string `json:"on_failure"`
	} `json:"lifecycle_action_trigger"`
	Direct struct {
		Caller string `json:"calling_resource_address"`
	} `json:"invoke_action_trigger"`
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
		Address:      addr.Parse(address),
		Actions:      c.Actions,
		ReplacePaths: c.ReplacePaths,

		before: c.Before, after: c.After, unknown: c.Unknown,
		beforeSensitive: c.BeforeSensitive, afterSensitive: c.AfterSensitive,
	}
	if c.Importing != "" && c.Importing != "null" {
		change.Importing = parseMarked(c.Importing, "", "")
	}
	return change
}

func (i *invocationJSON) change(deferredReason string) *Change {
	return &Change{
		Address: addr.Parse(i.Address), Type: i.Type, Provider: i.Provider,
		Actions: tfjson.Actions{ActionInvoke}, Reason: tfjson.ActionReason(i.Trigger.Event),
		DeferredReason: deferredReason, InvokedBy: i.Trigger.Resource, CalledBy: i.Direct.Caller,
		TriggerIndex: i.Trigger.Block, ActionIndex: i.Trigger.Action, OnFailure: i.Trigger.OnFailure,
		after: i.Values, unknown: i.Unknown, afterSensitive: i.Sensitive,
	}
}
