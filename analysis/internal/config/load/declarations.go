package load

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

// declarations is what a module's files declare, by name, overrides applied.
type declarations struct {
	// resources is keyed as plan.Module.Blocks is, and providers by "NAME.ALIAS".
	resources, calls, variables, outputs, providers map[string]*block
	locals                                          map[string]expression
}

func declare(files []*file) (*declarations, error) {
	d := &declarations{
		resources: map[string]*block{}, calls: map[string]*block{}, variables: map[string]*block{},
		outputs: map[string]*block{}, providers: map[string]*block{}, locals: map[string]expression{},
	}
	primary := slices.DeleteFunc(slices.Clone(files), (*file).isOverride)
	overrides := slices.DeleteFunc(slices.Clone(files), func(f *file) bool { return !f.isOverride() })
	for _, f := range slices.Concat(primary, overrides) {
		content, err := f.parse()
		if err != nil {
			return nil, err
		}
		if err := d.add(content.blocks, f.isOverride()); err != nil {
			return nil, err
		}
	}
	return d, nil
}

func (d *declarations) add(blocks []*block, isOverride bool) error {
	for _, b := range blocks {
		table, name := d.placeOf(b)
		switch {
		case b.kind == "locals":
			maps.Copy(d.locals, b.attributes)
		case b.kind == "check":
			if err := d.add(b.blocksOf("data"), isOverride); err != nil {
				return err
			}
		case table == nil:
		case table[name] == nil:
			table[name] = b
		case isOverride:
			table[name].override(b.body)
		default:
			return fmt.Errorf("%s: %s %s is declared twice, so no plan was made from this code", position(b.header), b.kind, name)
		}
	}
	return nil
}

// placeOf returns no table for the blocks that a plan's JSON leaves out.
func (d *declarations) placeOf(b *block) (table map[string]*block, name string) {
	name = strings.Join(b.labels, ".")
	switch b.kind {
	case "resource":
		return d.resources, name
	case "data", "ephemeral":
		return d.resources, b.kind + "." + name
	case "module":
		return d.calls, name
	case "variable":
		return d.variables, name
	case "output":
		return d.outputs, name
	case "provider":
		return d.providers, providerName(name, string(b.literal("alias").Scalar()))
	}
	return nil, ""
}

func providerName(name, alias string) string { return strings.TrimSuffix(name+"."+alias, ".") }

func (b *block) repeats() bool {
	return b != nil && (b.attributes["count"].syntax != nil || b.attributes["for_each"].syntax != nil)
}
