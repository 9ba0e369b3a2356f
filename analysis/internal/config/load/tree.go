package load

import (
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"planreview/analysis/internal/plan"
)

// FilesAround returns the files that the code in a root module's folder may
// read: those of the repository around it or, without one, its own. The code
// under review is not trusted, so it must not reach the reviewer's other files.
func FilesAround(root string) plan.Files {
	root, err := filepath.Abs(root)
	if err != nil {
		return plan.Files{}
	}
	for top, dir := root, "."; ; top, dir = filepath.Dir(top), path.Join(filepath.Base(top), dir) {
		if _, err := os.Lstat(filepath.Join(top, gitFolder)); err == nil {
			return plan.Files{Tree: confined(top), Dir: dir}
		}
		if top == filepath.Dir(top) {
			return plan.Files{Tree: confined(root), Dir: "."}
		}
	}
}

const gitFolder = ".git"

// confined is a folder on disk that no link leads out of. It leaves out git's
// own folder, where CI keeps its token.
type confined string

// Open implements [fs.FS].
func (c confined) Open(name string) (fs.File, error) {
	top, err := filepath.EvalSymlinks(string(c))
	if err != nil {
		return nil, err
	}
	target, err := filepath.EvalSymlinks(filepath.Join(top, filepath.FromSlash(name)))
	if err != nil {
		return nil, err
	}
	inside, err := filepath.Rel(top, target)
	isGit := func(step string) bool { return strings.EqualFold(step, gitFolder) }
	if err != nil || !filepath.IsLocal(inside) || slices.ContainsFunc(strings.Split(inside, string(filepath.Separator)), isGit) {
		return nil, &fs.PathError{Op: "open", Path: name, Err: fs.ErrPermission}
	}
	// Opening a named pipe would wait for a writer.
	if info, err := os.Stat(target); err != nil || !info.IsDir() && !info.Mode().IsRegular() {
		return nil, &fs.PathError{Op: "open", Path: name, Err: fs.ErrInvalid}
	}
	return os.Open(target)
}

// ReadFile reads a regular file of a tree, within the limit on size.
func ReadFile(tree fs.FS, name string) ([]byte, error) {
	info, err := fs.Stat(tree, name)
	if err == nil {
		err = checkFile(name, info)
	}
	if err != nil {
		return nil, err
	}
	return fs.ReadFile(tree, name)
}

// FilesUpTo is [FilesAround], widened to take in the folders of local modules that
// lie outside, which are given relative to the root module.
func FilesUpTo(root string, modules []string) plan.Files {
	files := FilesAround(root)
	top, ok := files.Tree.(confined)
	for _, module := range modules {
		for ok && !fs.ValidPath(path.Join(files.Dir, module)) && filepath.Dir(string(top)) != string(top) {
			files.Dir, top = path.Join(filepath.Base(string(top)), files.Dir), confined(filepath.Dir(string(top)))
			files.Tree = top
		}
	}
	return files
}
