package load

import (
	"cmp"
	"fmt"
	"io/fs"
	"path"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"planreview/analysis/internal/addr"
	"planreview/analysis/internal/parallel"
	"planreview/analysis/internal/plan"
)

// Code is a root module with the local modules that it calls. A remote module is
// left empty, without a Dir.
type Code struct {
	Root *plan.Module
	// Providers holds the arguments of the root's provider blocks, by "NAME.ALIAS".
	Providers map[string]map[string]*plan.Expr
}

// Versions reads versions of one stack's code, and parses each text once.
// Its zero value is ready to use.
type Versions struct {
	// DataDir is TF_DATA_DIR, which is absolute or relative to the root module. It may be empty.
	DataDir string

	syntax map[[2]string]*hclsyntax.Body
	// parsed holds each module once, however often it is called.
	parsed   map[string]*declarations
	pieces   *pieces
	codeSize int
}

// Read reads one version, with no plan to check it against.
func (v *Versions) Read(files plan.Files) (Code, error) { return v.read(files, nil) }

func (v *Versions) read(files plan.Files, shared *pieces) (Code, error) {
	v.codeSize = 0
	r := &codeReader{Versions: v, shared: shared, files: files, providers: map[string]map[string]*plan.Expr{}}
	root := emptyModule()
	return Code{root, r.providers}, r.read(root, ".")
}

// Parse parses a file in Terraform's own syntax, within the limits on code.
func (v *Versions) Parse(name, text string) (*hclsyntax.Body, error) {
	if v.syntax == nil {
		v.syntax = map[[2]string]*hclsyntax.Body{}
	}
	syntax, err := (&file{path: name, text: text, syntax: v.syntax[[2]string{name, text}]}).parseNative()
	v.syntax[[2]string{name, text}] = syntax
	return syntax, err
}

func (v *Versions) unparsedSize(files []*file) (size int) {
	for _, f := range files {
		if v.syntax[[2]string{f.path, f.text}] == nil {
			size += len(f.text)
		}
	}
	return size
}

// parseAll gives the files their syntax, on all processors. An error comes up again when they are read.
func (v *Versions) parseAll(files []*file) {
	if v.syntax == nil {
		v.syntax = map[[2]string]*hclsyntax.Body{}
	}
	parallel.Each(len(files), func(i int) {
		if f := files[i]; !f.isJSON() {
			f.syntax = v.syntax[[2]string{f.path, f.text}]
			f.syntax, _ = f.parseNative()
		}
	})
	for _, f := range files {
		v.syntax[[2]string{f.path, f.text}] = f.syntax
	}
}

// Values returns what a file of variable definitions sets, or nil if it cannot be read.
func (v *Versions) Values(name, text string) map[string]*plan.Value {
	values := map[string]*plan.Value{}
	if path.Ext(name) == ".json" {
		document, _ := plan.ParseJSON(text)
		for member := range document.All() {
			values[member.Key] = member
		}
		return values
	}
	syntax, err := v.Parse(name, text)
	if err != nil {
		return nil
	}
	content := newBody(&file{path: name, text: text}, syntax)
	for variable := range content.attributes {
		values[variable] = cmp.Or(content.literal(variable), &plan.Value{Kind: plan.Unknown})
	}
	return values
}

// CodeFiles lists the files that Terraform loads from a module's folder. A folder
// with a .tofu file is taken for OpenTofu's.
func CodeFiles(files plan.Files, dir string) ([]string, error) {
	entries, err := fs.ReadDir(files.Tree, path.Join(files.Dir, dir))
	names := loadedNames(fileNames(entries), true)
	for i, name := range names {
		names[i] = path.Join(dir, name)
	}
	return names, err
}

// maxCallDepth ends a module that calls itself, and maxCalls one that does so twice.
const (
	maxCallDepth = 64
	maxCalls     = 100_000
)

type codeReader struct {
	*Versions
	// shared is nil unless the version is a trial.
	shared    *pieces
	files     plan.Files
	calls     int
	providers map[string]map[string]*plan.Expr
}

func emptyModule() *plan.Module {
	return &plan.Module{
		Blocks: map[string]*plan.Block{}, Calls: map[string]*plan.Call{},
		Variables: map[string]*plan.Variable{}, Outputs: map[string]*plan.Output{},
	}
}

func (r *codeReader) read(module *plan.Module, dir string) error {
	if r.calls++; module.Depth > maxCallDepth || r.calls > maxCalls {
		return fmt.Errorf("%s: modules are called over %d deep or %d times, which is the limit", dir, maxCallDepth, maxCalls)
	}
	files, err := r.filesIn(dir)
	if err != nil {
		return err
	}
	declared, _, err := r.declarations(moduleCode{dir: dir, files: files}, r.shared)
	if err != nil {
		return err
	}
	module.Dir = dir
	declared.fill(module, r.shared)
	for name, b := range declared.providers {
		if module.Call == nil {
			r.providers[name] = scope{}.arguments(b.body)
		}
	}
	for _, call := range sorted(module.Calls) {
		if local, ok := localPath(call.Source); ok {
			if err := r.read(call.Module, path.Join(dir, local)); err != nil {
				return err
			}
		}
	}
	return nil
}

func (r *codeReader) filesIn(dir string) ([]*file, error) {
	names, err := CodeFiles(r.files, dir)
	if err != nil {
		return nil, err
	}
	files := make([]*file, len(names))
	for i, name := range names {
		content, err := ReadFile(r.files.Tree, path.Join(r.files.Dir, name))
		if err != nil {
			return nil, err
		}
		files[i] = newFile(name, content)
	}
	return files, nil
}

// fill gives an empty module all that is declared.
func (d *declarations) fill(module *plan.Module, shared *pieces) {
	s := scope{}
	module.Locals, module.Settings = s.arguments(&body{attributes: d.locals}), argumentsOf(d.settings)
	module.Removed = d.removedProvisioners()
	for name, b := range d.resources {
		block := shared.resource(b)
		block.Module, block.Resource, block.Address = module, name, addr.Block(module.Qualify(name))
		module.Blocks[name] = &block
	}
	for name, b := range d.calls {
		call := &plan.Call{
			Repetition: s.repetition(b), Name: name, Parent: module, Module: emptyModule(),
			Source: string(b.literal("source").Scalar()), VersionConstraint: string(b.literal("version").Scalar()),
			Arguments: s.arguments(b.callArguments()), Span: b.header,
		}
		call.Module.Call, call.Module.Path, call.Module.Depth = call, addr.Block(module.Qualify("module."+name)), module.Depth+1
		module.Calls[name] = call
	}
	for name, b := range d.variables {
		defaultValue := b.literal("default")
		if _, isComputed := b.attributes["default"]; isComputed && defaultValue == nil {
			defaultValue = &plan.Value{Kind: plan.Unknown}
		}
		module.Variables[name] = b.variable(defaultValue)
	}
	for name, b := range d.outputs {
		module.Outputs[name] = &plan.Output{
			Value: s.attribute(b.body, "value"), Sensitive: b.literal("sensitive").IsTrue(), DependsOn: b.dependencies(),
			Ephemeral: b.literal("ephemeral").IsTrue(),
		}
	}
}

func (b *block) resource() plan.Block {
	s := scope{}
	return plan.Block{
		Repetition: s.repetition(b), Arguments: s.arguments(b.resourceArguments()), Span: b.header, Provisioners: b.provisioners(),
		Connection: s.arguments(b.child("connection")), ReplaceTriggeredBy: s.attribute(b.child("lifecycle"), "replace_triggered_by"),
	}
}

func (s scope) repetition(b *block) plan.Repetition {
	return plan.Repetition{
		Count: s.attribute(b.body, "count"), ForEach: s.attribute(b.body, "for_each"), DependsOn: b.dependencies(),
		Enabled: s.attribute(b.child("lifecycle"), "enabled"),
	}
}
