package rule

import (
	"planreview/analysis/internal/plan"
)

// replaceSwitch is an attribute that makes edits to others force a replacement.
type replaceSwitch struct {
	name       string
	attributes []string
}

var (
	userDataSwitch  = replaceSwitch{"user_data_replace_on_change", []string{"user_data", "user_data_base64"}}
	replaceSwitches = map[string]replaceSwitch{"aws_instance": userDataSwitch, "aws_spot_instance_request": userDataSwitch}
)

// UnknownThatReplaces returns a configured attribute that is planned as an
// update in place only because it is unknown, or "".
func (c *Change) UnknownThatReplaces() string {
	forcing, ok := replaceSwitches[c.Type()]
	if !ok || !c.Updates() || !c.Entry.HasUnknowns() || !c.After().Get(forcing.name).IsTrue() {
		return ""
	}
	for _, attribute := range forcing.attributes {
		if c.After().Get(attribute).Is(plan.Unknown) && (c.Block == nil || c.Argument(attribute) != nil) {
			return attribute
		}
	}
	return ""
}

// ReplaceSwitch names the attribute that makes edits to others force a replacement.
func (c *Change) ReplaceSwitch() string { return replaceSwitches[c.Type()].name }
