// Package load owns reading a saved plan or a configuration folder, and
// adding to a plan what its JSON leaves out: locals, dynamic blocks, lifecycle
// rules, the structure and position of expressions, and earlier reads.
//
// An outdated source gives false evidence, so nothing is added until all of it
// has been checked against the JSON. No error quotes a value.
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

// Apply reads the source at path and adds it to p. If it cannot be read or
// belongs to another plan, p is left untouched and the error says why.
func Apply(path string, p *plan.Plan) error {
	info, err := os.Stat(path)
	if errors.Is(err, fs.ErrNotExist) {
		return errors.New("there is no such file or folder")
	} else if err != nil {
		return err
	}
	if info.IsDir() {
		folder, err := openFolder(path, p)
		if err != nil {
			return err
		}
		return apply(path, folder, p)
	}
	saved, err := openSavedPlan(path, info)
	if err != nil {
		return err
	}
	defer func() { _ = saved.archive.Close() }()
	return apply(path, saved, p)
}

func apply(path string, from store, p *plan.Plan) error {
	r := &reader{
		store: from, matcher: matcher{plan: p},
		facts: &plan.SourceFacts{Path: path}, hash: sha256.New(),
	}
	if err := r.read(p.Root, ""); err != nil {
		return err
	}
	if err := from.addFacts(r.facts, p); err != nil {
		return err
	}
	for _, add := range r.additions {
		add()
	}
	r.facts.Hash = hex.EncodeToString(r.hash.Sum(nil)[:16])
	p.Source = r.facts
	return nil
}

// reader follows the JSON's tree of modules, so a module that calls itself ends.
type reader struct {
	matcher
	parser
	store store
	facts *plan.SourceFacts
	hash  hash.Hash
}

func (r *reader) read(module *plan.Module, parentDir string) error {
	code, err := r.store.code(module, parentDir)
	if errors.Is(err, errNotInstalled) {
		r.facts.Unread = append(r.facts.Unread, string(module.Path))
		return nil
	} else if err != nil {
		return err
	}
	declared, sum, err := r.declarations(code)
	if err != nil {
		return err
	}
	fmt.Fprintf(r.hash, "%q %x", module.Path, sum)
	if err := r.matchModule(module, declared); err != nil {
		return err
	}
	r.later(func() { module.Dir = code.dir })
	if module.Call != nil {
		r.later(func() { module.Call.Version = code.version })
	}
	for _, call := range sorted(module.Calls) {
		if err := r.read(call.Module, code.dir); err != nil {
			return err
		}
	}
	return nil
}
