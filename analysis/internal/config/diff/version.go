package diff

import (
	"path"
	"slices"
	"testing/fstest"

	"planreview/analysis/internal/addr"
	"planreview/analysis/internal/config/eval"
	"planreview/analysis/internal/config/load"
	"planreview/analysis/internal/plan"
)

// Version is one version of the code: the old, the new, or the old with some of the edits.
type Version struct {
	load.Code
	plan   *plan.Plan
	inputs eval.Inputs
}

// Evaluator computes the version's expressions. Objects is as in [eval.Inputs], and may be nil.
func (v *Version) Evaluator(objects func(addr.Instance) *plan.Value) *eval.Evaluator {
	inputs := v.inputs
	inputs.Objects = objects
	return eval.Over(v.plan, inputs)
}

// Block returns the block of an instance, or nil.
func (v *Version) Block(address addr.Instance) *plan.Block {
	if module := v.Root.Descend(address.Module); module != nil {
		return module.Blocks[address.Resource]
	}
	return nil
}

// With returns the old code with some edits made, or nil if that cannot be read. It has the
// variables, locals and outputs of both sides, so that whatever it refers to is there.
func (d *Diff) With(isMade func(*CodeEdit) bool) *Version {
	files := d.overlaid(func(f *changedFile) *fstest.MapFile {
		return f.without(func(e *CodeEdit) bool {
			if d.OnlyDeclares(e) {
				return e.Form == Removed
			}
			return !isMade(e)
		})
	})
	code, err := d.versions.ReadTrial(files)
	if err != nil {
		return nil
	}
	return d.versionOf(code, files)
}

// Work tells how much [Diff.With] has cost so far, as so many bytes of code to parse.
func (d *Diff) Work() int { return d.versions.TrialWork() }

func (d *Diff) plannedVersion() *Version {
	code := load.Code{Root: d.Plan.Root, Providers: map[string]map[string]*plan.Expr{}}
	for key, provider := range d.Plan.Providers {
		code.Providers[key] = provider.Arguments
	}
	return d.versionOf(code, d.files)
}

// versionOf completes some code with its variables, and with the remote modules that the plan has.
func (d *Diff) versionOf(code load.Code, files plan.Files) *Version {
	variables := d.defined(files, d.definitions)
	for _, name := range d.Outside {
		variables[name] = d.Plan.Variables[name]
	}
	var remote *plan.Module
	for _, module := range slices.Collect(code.Root.All()) {
		if module.Dir != "" || code.Root == d.Plan.Root {
			continue
		}
		if remote == nil {
			remote = d.Plan.Draft().Root
		}
		if twin := remote.Descend(addr.Module(module.Path)); twin != nil && module.Call != nil && module.Call.Written == nil {
			module.Call.Module, module.Call.Written, twin.Call = twin, twin.Call.Written, module.Call
		}
	}
	return &Version{code, d.Plan, eval.Inputs{Root: code.Root, Variables: variables, Files: files}}
}

func (d *Diff) overlaid(content func(*changedFile) *fstest.MapFile) plan.Files {
	tree := overlay{under: d.files.Tree, files: map[string]*fstest.MapFile{}}
	for _, f := range d.changedFiles {
		tree.files[path.Join(d.files.Dir, f.name)] = content(f)
	}
	return plan.Files{Tree: tree, Dir: d.files.Dir}
}
