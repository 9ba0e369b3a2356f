package report

// Action is what happens to an object. An action that this program does not
// know keeps the plan's own words, joined by "+".
type Action string

// The known actions. Move and Import stand only where nothing else happens to
// the object; otherwise see [Change.MovedFrom] and [Change.Import].
const (
	Create  Action = "create"
	Update  Action = "update"
	Replace Action = "replace"
	Delete  Action = "delete"
	Read    Action = "read"
	Forget  Action = "forget"
	Move    Action = "move"
	Import  Action = "import"
	Invoke  Action = "invoke"
)

// Symbol is the character that stands for the action in lists and counts.
func (a Action) Symbol() string {
	switch a {
	case Create:
		return "+"
	case Update:
		return "~"
	case Replace:
		return "±"
	case Delete:
		return "-"
	case Read:
		return "≤"
	case Forget:
		return "∅"
	case Move:
		return "→"
	case Import:
		return "←"
	case Invoke:
		return "»"
	}
	return "?"
}
