// Package addr owns Terraform's addresses: parsing, comparing and containing.
//
// A [Block] names what the configuration declares, and has no keys. An
// [Instance] or a [Module] names one of the things that a block makes.
package addr

import "strings"

// Instance is the address of a resource instance, cut into its parts.
type Instance struct {
	// Text is the whole address, byte for byte.
	Text   string
	Module Module
	// Resource is "TYPE.NAME" or "data.TYPE.NAME".
	Resource string
	Key      Key
}

// Parse cuts text into its parts. It accepts anything, so that an address that
// it does not understand is still shown as it came. A module's address gives an
// instance without a Resource.
func Parse(text string) Instance {
	instance := Instance{Text: text}
	for step := range Module(text).Steps() {
		instance.Module = step.Instance
	}
	rest := strings.TrimPrefix(text[len(instance.Module):], ".")
	instance.Resource = rest
	if at := strings.IndexByte(rest, '['); at >= 0 {
		instance.Resource, instance.Key = rest[:at], Key(rest[at:])
	}
	return instance
}

// IsData reports whether the address names a data source.
func (a Instance) IsData() bool { return strings.HasPrefix(a.Resource, "data.") }

// Type returns the resource type.
func (a Instance) Type() string {
	name, _, _ := strings.Cut(strings.TrimPrefix(a.Resource, "data."), ".")
	return name
}

// Name returns the last label of the resource block, such as "web".
func (a Instance) Name() string { return a.Resource[strings.LastIndexByte(a.Resource, '.')+1:] }

// Unkeyed returns the address without the resource's own instance key.
func (a Instance) Unkeyed() string { return strings.TrimSuffix(a.Text, string(a.Key)) }

// Block returns the block that makes the instance.
func (a Instance) Block() Block { return BlockOf(a.Text) }

// Keys returns the instance keys in the address, outermost first. It leaves out
// those of the first few module calls.
func (a Instance) Keys(skippedCalls int) []Key {
	var keys []Key
	for step := range a.Module.Steps() {
		if skippedCalls--; skippedCalls < 0 && step.Key != "" {
			keys = append(keys, step.Key)
		}
	}
	if a.Key != "" {
		keys = append(keys, a.Key)
	}
	return keys
}

// Block is the address of a resource, data or module block, such as
// module.a.aws_vpc.main or module.a. The root module's is empty.
type Block string

// BlockOf drops every instance key from the address of a resource or a module.
func BlockOf(address string) Block {
	var bare strings.Builder
	for {
		at := strings.IndexByte(address, '[')
		if at < 0 {
			if bare.Len() == 0 {
				return Block(address)
			}
			bare.WriteString(address)
			return Block(bare.String())
		}
		bare.Grow(len(address))
		bare.WriteString(address[:at])
		_, address = CutKey(address[at:])
	}
}

// Contains reports whether other is the block itself, or is declared in or below
// the module that the block calls.
func (b Block) Contains(other Block) bool { return contains(string(b), string(other)) }

func contains(outer, inner string) bool {
	rest, found := strings.CutPrefix(inner, outer)
	return found && (outer == "" || rest == "" || rest[0] == '.')
}
