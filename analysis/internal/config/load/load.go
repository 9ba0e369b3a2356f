// Package load owns reading a saved plan or a configuration folder, and
// adding to a plan what its JSON leaves out: locals, dynamic blocks, lifecycle
// rules, the structure and position of expressions, and earlier reads.
//
// An outdated source gives false evidence, so it is used only if all of it
// matches the JSON. No error quotes a value.
package load

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"hash"
	"io/fs"
	"os"

	"planreview/analysis/internal/plan"
)

// store is a saved plan or a configuration folder.
type store interface {
	// code returns the files of a module. Its parent's are in parentDir.
	code(module *plan.Module, parentDir string) (moduleCode, error)
	// addFacts adds what the store knows beside the code.
	addFacts(facts *plan.SourceFacts, p *plan.Plan) error
}

// moduleCode is the files of one module, ordered by name.
type moduleCode struct {
	// dir is relative to the root module, with forward slashes.
	dir, version string
	files        []*file
}

var errNotInstalled = errors.New("the module is not installed")

// Apply returns p with what the source at path adds to it, and leaves p as it
// is. The error says why a source cannot be read, or belongs to another plan.
// It keeps what it parses for the other versions.
func (v *Versions) Apply(path string, p *plan.Plan) (*plan.Plan, error) {
	info, err := os.Stat(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, errors.New("there is no such file or folder")
	} else if err != nil {
		return nil, err
	}
	if info.IsDir() {
		folder, err := openFolder(path, v.DataDir, p)
		if err != nil {
			return nil, err
		}
		return v.apply(path, folder, p.Draft())
	}
	saved, err := openSavedPlan(path, info)
	if err != nil {
		return nil, err
	}
	defer func() { _ = saved.archive.Close() }()
	return v.apply(path, saved, p.Draft())
}

func (v *Versions) apply(path string, from store, draft *plan.Plan) (*plan.Plan, error) {
	r := &reader{
		Versions: v, store: from, matcher: newMatcher(draft),
		facts: &plan.SourceFacts{Path: path, Sums: map[string]string{}}, hash: sha256.New(),
	}
	if err := r.read(draft.Root, ""); err != nil {
		return nil, err
	}
	if draft.Printed != nil {
		if err := matchText(draft); err != nil {
			return nil, err
		}
	}
	if err := from.addFacts(r.facts, draft); err != nil {
		return nil, err
	}
	r.facts.Hash = hex.EncodeToString(r.hash.Sum(nil)[:16])
	r.facts.CodeHash = r.tokens.sum()
	draft.Source = r.facts
	return draft, nil
}

// reader follows the JSON's tree of modules, so a module that calls itself ends.
type reader struct {
	matcher
	*Versions
	store  store
	facts  *plan.SourceFacts
	hash   hash.Hash
	tokens tokenHash
	// calls counts the modules of a plan's text, which has no tree to follow.
	calls int
}

func (r *reader) read(module *plan.Module, parentDir string) error {
	code, err := r.store.code(module, parentDir)
	if errors.Is(err, errNotInstalled) {
		r.facts.Unread = append(r.facts.Unread, string(module.Path))
		return nil
	} else if err != nil {
		return err
	}
	declared, sum, err := r.declarations(code, nil)
	if err != nil {
		return err
	}
	fmt.Fprintf(r.hash, "%q %x", module.Path, sum)
	r.tokens.add(module, code, sum)
	join := r.matchModule
	if r.plan.Printed != nil {
		join = r.take
	}
	if err := join(module, declared); err != nil {
		return err
	}
	module.Dir, r.facts.Sums[code.dir] = code.dir, string(sum)
	if module.Call != nil {
		module.Call.Version = code.version
	}
	for _, call := range sorted(module.Calls) {
		if err := r.read(call.Module, code.dir); err != nil {
			return err
		}
	}
	return nil
}
