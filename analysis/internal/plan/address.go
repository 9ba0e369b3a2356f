package plan

import (
	"cmp"
	"iter"
	"strconv"
	"strings"
)

// Address is a resource instance's address, cut into its parts.
type Address struct {
	// Text is the whole address, byte for byte.
	Text string
	// Module is the module instance, such as `module.a["x"]`, or empty.
	Module string
	// Resource is "TYPE.NAME" or "data.TYPE.NAME".
	Resource string
	// Key is the instance key with its brackets, such as `[0]`, or empty.
	Key string
}

// ModuleStep is one call in a module instance's address.
type ModuleStep struct {
	Name string
	// Key has its brackets, or is empty.
	Key string
	// Instance is the address up to and including this step.
	Instance string
}

// ParseAddress cuts text into its parts. It accepts anything: an address that
// it does not understand is still shown as it came.
func ParseAddress(text string) Address {
	address := Address{Text: text}
	for step := range ModuleSteps(text) {
		address.Module = step.Instance
	}
	rest := strings.TrimPrefix(text[len(address.Module):], ".")
	address.Resource = rest
	if at := strings.IndexByte(rest, '['); at >= 0 {
		address.Resource, address.Key = rest[:at], rest[at:]
	}
	return address
}

// ModuleSteps yields the module calls at the start of an address.
func ModuleSteps(address string) iter.Seq[ModuleStep] {
	return func(yield func(ModuleStep) bool) {
		for at := 0; at < len(address) && strings.HasPrefix(address[at:], "module."); at++ {
			start := at + len("module.")
			nameEnd := start + nameLength(address[start:])
			at = nameEnd + keyLength(address[nameEnd:])
			if !yield(ModuleStep{address[start:nameEnd], address[nameEnd:at], address[:at]}) {
				return
			}
		}
	}
}

func nameLength(text string) int {
	for i := range len(text) {
		if text[i] == '.' || text[i] == '[' {
			return i
		}
	}
	return len(text)
}

// keyLength measures the bracketed key at the start of text, which may quote
// dots and brackets. It is 0 if there is none.
func keyLength(text string) int {
	if !strings.HasPrefix(text, "[") {
		return 0
	}
	quoted := false
	for i := 1; i < len(text); i++ {
		switch {
		case quoted && text[i] == '\\':
			i++
		case text[i] == '"':
			quoted = !quoted
		case text[i] == ']' && !quoted:
			return i + 1
		}
	}
	return len(text)
}

// IsData reports whether the address names a data source.
func (a Address) IsData() bool { return strings.HasPrefix(a.Resource, "data.") }

// Type returns the resource type.
func (a Address) Type() string {
	name, _, _ := strings.Cut(strings.TrimPrefix(a.Resource, "data."), ".")
	return name
}

// Unkeyed returns the address without the resource's own instance key.
func (a Address) Unkeyed() string { return strings.TrimSuffix(a.Text, a.Key) }

// WithoutKeys drops every instance key from a resource or module address,
// which gives the address of its block.
func WithoutKeys(address string) string {
	var bare strings.Builder
	for {
		at := strings.IndexByte(address, '[')
		if at < 0 {
			if bare.Len() == 0 {
				return address
			}
			return bare.String() + address
		}
		bare.WriteString(address[:at])
		address = address[at+keyLength(address[at:]):]
	}
}

// KeyText returns what an instance key says: `["a"]` gives a, and `[2]` gives 2.
func KeyText(key string) string {
	inner := strings.TrimSuffix(strings.TrimPrefix(key, "["), "]")
	if text, err := strconv.Unquote(inner); err == nil {
		return text
	}
	return inner
}

// KeyIndex returns the number in a count key such as `[2]`.
func KeyIndex(key string) (int, bool) {
	if len(key) < 3 || key[1] == '"' {
		return 0, false
	}
	index, err := strconv.Atoi(key[1 : len(key)-1])
	return index, err == nil && index >= 0
}

// CompareAddresses orders addresses as people do, with [2] before [10].
func CompareAddresses(a, b string) int {
	same := 0
	for same < len(a) && same < len(b) && a[same] == b[same] {
		same++
	}
	start := same
	for start > 0 && isDigit(a[start-1]) {
		start--
	}
	if start > 0 && a[start-1] == '[' {
		if order := cmp.Compare(leadingDigits(a[start:]), leadingDigits(b[start:])); order != 0 {
			return order
		}
	}
	return strings.Compare(a[same:], b[same:])
}

func isDigit(b byte) bool { return '0' <= b && b <= '9' }

func leadingDigits(text string) int {
	n := 0
	for n < len(text) && isDigit(text[n]) {
		n++
	}
	return n
}
