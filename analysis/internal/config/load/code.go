package load

import (
	"fmt"
	"io/fs"
	"path"
	"strings"

	"planreview/analysis/internal/addr"
	"planreview/analysis/internal/plan"
)

// Code reads a root module, and the local modules that it calls, with no plan to
// check it against: another version of a plan's code, for one. A remote module is
// left empty, without a Dir.
func Code(files plan.Files) (*plan.Module, error) {
	r := &codeReader{files: files}
	root := emptyModule()
	return root, r.read(root, ".")
}

// maxCallDepth ends a module that calls itself, and maxCalls one that does so twice.
const (
	maxCallDepth = 64
	maxCalls     = 100_000
)

type codeReader struct {
	parser
	files plan.Files
	calls int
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
	declared, _, err := r.declarations(moduleCode{dir: dir, files: files})
	if err != nil {
		return err
	}
	module.Dir = dir
	declared.fill(module)
	for _, call := range sorted(module.Calls) {
		if local, ok := localPath(call.Source); ok {
			if err := r.read(call.Module, path.Join(dir, local)); err != nil {
				return err
			}
		}
	}
	return nil
}

// filesIn takes a folder with a .tofu file for OpenTofu's.
func (r *codeReader) filesIn(dir string) ([]*file, error) {
	entries, err := fs.ReadDir(r.files.Tree, path.Join(r.files.Dir, dir))
	if err != nil {
		return nil, err
	}
	var files []*file
	for _, name := range loadedNames(fileNames(entries), true) {
		content, err := ReadFile(r.files.Tree, path.Join(r.files.Dir, dir, name))
		if err != nil {
			return nil, err
		}
		files = append(files, newFile(path.Join(dir, name), content))
	}
	return files, nil
}

// fill gives an empty module all that is declared.
func (d *declarations) fill(module *plan.Module) {
	s := scope{declared: d}
	module.Locals = s.arguments(&body{attributes: d.locals})
	for name, b := range d.resources {
		arguments, provisioners := b.resourceParts()
		block := &plan.Block{
			Repetition: s.repetition(b), Module: module, Resource: name, Address: addr.Block(module.Qualify(name)),
			Arguments: s.arguments(arguments), Span: b.header,
			ReplaceTriggeredBy: s.attribute(b.child("lifecycle"), "replace_triggered_by"),
		}
		for _, provisioner := range provisioners {
			block.Provisioners = append(block.Provisioners,
				plan.Provisioner{Type: strings.Join(provisioner.labels, "."), Arguments: s.arguments(provisioner.provisionerArguments())})
		}
		module.Blocks[name] = block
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
		module.Outputs[name] = &plan.Output{Value: s.attribute(b.body, "value"), Sensitive: b.literal("sensitive").IsTrue(), DependsOn: b.dependencies()}
	}
}

func (s scope) repetition(b *block) plan.Repetition {
	return plan.Repetition{Count: s.attribute(b.body, "count"), ForEach: s.attribute(b.body, "for_each"), DependsOn: b.dependencies()}
}
