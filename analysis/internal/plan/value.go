package plan

import (
	"iter"
	"slices"
	"strconv"
)

// Kind is the type of a value. Plans do not tell sets from lists, nor maps
// from objects.
type Kind uint8

// The kinds of value.
const (
	Null Kind = iota
	Bool
	Number
	String
	List
	Object
	Unknown
)

// Value is a JSON value with its unknown and sensitive marks in place. Its
// methods treat a nil value as null, so that lookups can be chained.
type Value struct {
	Kind Kind
	// Becomes is List or Object where an Unknown is known to be a collection.
	Becomes Kind
	// Sensitive is set on a marked value and on everything inside it.
	Sensitive bool
	// Key is the value's name in the object that holds it.
	Key string
	// Text is a string's content, a number's digits, or "true" or "false".
	Text Text
	// Items holds a list's elements, or an object's members ordered by Key.
	Items []Value
}

// Is reports whether the value is of the kind.
func (v *Value) Is(kind Kind) bool {
	if v == nil {
		return kind == Null
	}
	return v.Kind == kind
}

// Scalar returns the text of a string, number or boolean, and otherwise "".
func (v *Value) Scalar() Text {
	if v == nil {
		return ""
	}
	return v.Text
}

// IsTrue reports whether the value is known to be true.
func (v *Value) IsTrue() bool { return v.Scalar() == "true" }

// Len counts a collection's items.
func (v *Value) Len() int {
	if v == nil {
		return 0
	}
	return len(v.Items)
}

// All yields a list's elements or an object's members.
func (v *Value) All() iter.Seq[*Value] {
	return func(yield func(*Value) bool) {
		for i := range v.Len() {
			if !yield(&v.Items[i]) {
				return
			}
		}
	}
}

// Get returns an object's member, or nil.
func (v *Value) Get(key string) *Value {
	if !v.Is(Object) {
		return nil
	}
	if i, found := v.search(key); found {
		return &v.Items[i]
	}
	return nil
}

// At follows path. It stops at an unknown value, since all inside one is
// unknown, and returns nil where the path leads nowhere.
func (v *Value) At(path Path) *Value {
	for _, step := range path {
		switch {
		case v.Is(Unknown):
			return v
		case v.Is(List):
			i, err := strconv.Atoi(step.Key)
			if err != nil || i < 0 || i >= len(v.Items) {
				return nil
			}
			v = &v.Items[i]
		default:
			v = v.Get(step.Key)
		}
	}
	return v
}

// Equal reports whether two values are known and the same, marks aside. An
// absent member equals a null one.
func (v *Value) Equal(other *Value) bool {
	if v.Is(Null) || other.Is(Null) {
		return v.Is(Null) && other.Is(Null)
	}
	if v.Kind != other.Kind || v.Kind == Unknown || v.Text != other.Text {
		return false
	}
	if v.Kind == Object {
		for a, b := range Members(v, other) {
			if !a.Equal(b) {
				return false
			}
		}
		return true
	}
	return slices.EqualFunc(v.Items, other.Items, func(a, b Value) bool { return a.Equal(&b) })
}

// IsZero reports whether the value is null, "", 0, false, or a collection of
// nothing else. Providers turn these into one another without meaning anything.
func (v *Value) IsZero() bool {
	switch {
	case v.Is(Null):
		return true
	case v.Kind == Unknown:
		return false
	case v.Kind == List || v.Kind == Object:
		return !v.Any(func(item *Value) bool { return item.Len() == 0 && item != v && !item.IsZero() })
	case v.Kind == String:
		return v.Text == ""
	}
	return v.Text == "0" || v.Text == "false"
}

// Any reports whether the value, or anything inside it, passes the test.
func (v *Value) Any(test func(*Value) bool) bool {
	if v == nil {
		return false
	}
	if test(v) {
		return true
	}
	for i := range v.Items {
		if v.Items[i].Any(test) {
			return true
		}
	}
	return false
}

// HasUnknown reports whether the value is unknown, wholly or in part.
func (v *Value) HasUnknown() bool {
	for i := range v.Len() {
		if v.Items[i].HasUnknown() {
			return true
		}
	}
	return v.Is(Unknown)
}

// HasSensitive reports whether the value is sensitive, wholly or in part.
func (v *Value) HasSensitive() bool {
	return v.Any(func(item *Value) bool { return item.Sensitive })
}

// Scalars yields every string, number and boolean in the value.
func (v *Value) Scalars() iter.Seq[*Value] {
	return func(yield func(*Value) bool) {
		v.Any(func(item *Value) bool {
			return (item.Kind == String || item.Kind == Number || item.Kind == Bool) && !yield(item)
		})
	}
}

// MarkSensitive marks the value and all inside it.
func (v *Value) MarkSensitive() {
	v.Any(func(item *Value) bool {
		item.Sensitive = true
		return false
	})
}
