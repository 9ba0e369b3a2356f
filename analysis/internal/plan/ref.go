package plan

import (
	"strings"

	"planreview/analysis/internal/addr"
)

// RefKind says what a reference names.
type RefKind uint8

// The kinds of reference. OtherRef covers path, terraform and self.
const (
	OtherRef RefKind = iota
	ResourceRef
	VariableRef
	LocalRef
	ModuleRef
	EachRef
	CountRef
)

// Ref is a reference, relative to the module that holds it.
type Ref struct {
	Text string
	Kind RefKind
	// Name is the resource ("TYPE.NAME" or "data.TYPE.NAME"), variable, local
	// or module call; for each and count it is "key", "value" or "index".
	Name string
	// Key is a literal instance key with its brackets, or empty.
	Key addr.Key
	// Path is the rest. For a module it starts with the output.
	Path Path
}

// ParseRef reads a reference such as `aws_subnet.this["a"].id`.
func ParseRef(text string) Ref {
	root, rest := cutName(text)
	ref := Ref{Text: text}
	switch root {
	case "var":
		ref.Kind = VariableRef
	case "local":
		ref.Kind = LocalRef
	case "module":
		ref.Kind = ModuleRef
	case "each":
		ref.Kind = EachRef
	case "count":
		ref.Kind = CountRef
	case "path", "terraform", "tofu", "self":
	case "data", "ephemeral", "action":
		_, rest = cutName(rest)
		fallthrough
	default:
		ref.Kind = ResourceRef
	}
	ref.Name, rest = cutName(rest)
	if ref.Kind == ResourceRef {
		ref.Name = text[:len(text)-len(rest)]
	}
	if ref.Kind == ResourceRef || ref.Kind == ModuleRef {
		ref.Key, rest = addr.CutKey(rest)
	}
	ref.Path = parsePath(rest)
	return ref
}

func cutName(text string) (name, rest string) {
	return addr.CutName(strings.TrimPrefix(text, "."))
}

// parseRefs reads an expression's references. Newer plans follow each with its
// prefixes ("a.b.id", "a.b"), which say nothing more and are dropped.
func parseRefs(list *Value, hasPrefixes bool) []Ref {
	var refs []Ref
	previous := ""
	for item := range list.All() {
		rest, isPrefix := strings.CutPrefix(previous, string(item.Text))
		if !hasPrefixes || !isPrefix || rest == "" || rest[0] != '.' && rest[0] != '[' {
			refs = append(refs, ParseRef(string(item.Text)))
		}
		previous = string(item.Text)
	}
	return refs
}
