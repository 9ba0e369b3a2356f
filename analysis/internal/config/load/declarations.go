package load

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"slices"
	"strings"

	"planreview/analysis/internal/plan"
)

// declarations is what a module's files declare, by name, overrides applied.
type declarations struct {
	// resources is keyed as plan.Module.Blocks is, and providers by "NAME.ALIAS".
	resources, calls, variables, outputs, providers map[string]*block
	locals                                          map[string]expression
	// settings holds the blocks that make no object.
	settings []*block
	removed  []*block
}

// declarations returns what a module's files declare, and a checksum of them. The pieces are nil but for a trial.
func (v *Versions) declarations(code moduleCode, shared *pieces) (*declarations, []byte, error) {
	for _, f := range code.files {
		v.codeSize += len(f.text)
	}
	if v.codeSize > maxCodeSize {
		return nil, nil, fmt.Errorf("its modules hold over %d MiB of code, which is the limit", maxCodeSize>>20)
	}
	sum := checksum(code.files)
	key := string(sum) + code.dir
	if v.parsed == nil {
		v.parsed = map[string]*declarations{}
	}
	if v.parsed[key] == nil && shared != nil {
		// These have other versions' positions, so only trials may find them.
		if key += "\x00trial"; v.parsed[key] == nil {
			v.parsed[key] = shared.declare(code.files)
		}
		if v.parsed[key] == nil {
			shared.work += v.unparsedSize(code.files)
		}
	}
	if v.parsed[key] == nil {
		v.parseAll(code.files)
		declared, err := declare(code.files)
		if err != nil {
			return nil, nil, err
		}
		v.parsed[key] = declared
	}
	return v.parsed[key], sum, nil
}

func checksum(files []*file) []byte {
	hash := sha256.New()
	for _, f := range files {
		fmt.Fprintf(hash, "%q %d %s", f.name(), len(f.text), f.text)
	}
	return hash.Sum(nil)
}

func newDeclarations() *declarations {
	return &declarations{
		resources: map[string]*block{}, calls: map[string]*block{}, variables: map[string]*block{},
		outputs: map[string]*block{}, providers: map[string]*block{}, locals: map[string]expression{},
	}
}

func declare(files []*file) (*declarations, error) {
	d := newDeclarations()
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
		if slices.Contains([]string{"terraform", "provider", "ephemeral", "action", "import"}, b.kind) {
			d.settings = append(d.settings, b)
		}
		switch {
		case b.kind == "locals":
			maps.Copy(d.locals, b.attributes)
		case b.kind == "removed":
			d.removed, d.settings = append(d.removed, b), append(d.settings, b.blocksOf("connection")...)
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

// resourceArguments tells the provider's arguments from Terraform's own.
func (b *block) resourceArguments() *body {
	own := []string{"count", "for_each", "depends_on", "provider", "lifecycle"}
	if b.kind == "resource" {
		own = append(own, "provisioner", "connection")
	}
	return b.without(own...)
}

func argumentsOf(blocks []*block) (all []map[string]*plan.Expr) {
	for _, b := range blocks {
		all = append(all, scope{}.arguments(b.body))
	}
	return all
}

func (b *block) callArguments() *body {
	return b.without("source", "version", "count", "for_each", "depends_on", "providers", "lifecycle")
}

func (b *block) dependencies() (refs []plan.Ref) {
	if list := (scope{}).attribute(b.body, "depends_on"); list != nil {
		for _, item := range list.Items {
			refs = append(refs, plan.ParseRef(strings.TrimPrefix(strings.Trim(string(item.Span.Text), `"`), "resource.")))
		}
	}
	return refs
}

// variable reads a variable block. A plan knows the default better than the
// code does, since Terraform has computed and converted it.
func (b *block) variable(defaultValue *plan.Value) *plan.Variable {
	return &plan.Variable{
		Default: defaultValue, Sensitive: b.literal("sensitive").IsTrue(),
		Type: scope{}.attribute(b.body, "type"), DefaultExpr: scope{}.attribute(b.body, "default"),
		RefusesNull: b.literal("nullable").Scalar() == "false", Ephemeral: b.literal("ephemeral").IsTrue(),
	}
}
