package describe

import tfjson "github.com/hashicorp/terraform-json"

// seesWholeModule reports whether the plan can tell that a whole module comes or
// goes. A text may hide objects in it that do not change.
func (s *story) seesWholeModule() bool {
	return s.view.SeesAllObjects() || s.lead.Change.Entry.Reason == tfjson.ActionReasonDeleteBecauseNoModule
}
