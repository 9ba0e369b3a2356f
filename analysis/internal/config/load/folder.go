package load

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"planreview/analysis/internal/config/gitignore"
	"planreview/analysis/internal/plan"
)

// folder is a root module on disk.
type folder struct {
	root       string
	installed  manifest
	isOpenTofu bool
}

func openFolder(root, dataDir string, p *plan.Plan) (*folder, error) {
	f := &folder{root: root, isOpenTofu: couldBeOpenTofu(p)}
	content, err := readFile(filepath.Join(locate(root, cmp.Or(dataDir, ".terraform")), "modules", "modules.json"))
	if errors.Is(err, fs.ErrNotExist) {
		return f, nil
	} else if err != nil {
		return nil, err
	}
	f.installed, err = parseManifest(content)
	return f, err
}

// couldBeOpenTofu goes by the providers' names, since a plan does not name its maker.
func couldBeOpenTofu(p *plan.Plan) bool {
	onlyBuiltIn := true
	for _, provider := range p.Providers {
		if strings.Contains(provider.FullName, "opentofu") {
			return true
		}
		onlyBuiltIn = onlyBuiltIn && strings.Contains(provider.FullName, "/builtin/")
	}
	return onlyBuiltIn
}

func (f *folder) code(module *plan.Module, parentDir string) (moduleCode, error) {
	code := moduleCode{dir: "."}
	if module.Call != nil {
		if local, ok := localPath(module.Call.Source); ok {
			code.dir = path.Join(parentDir, local)
		} else if record, ok := f.installed[manifestKey(module)]; ok {
			code.dir, code.version = record.Dir, record.Version
		} else {
			return code, errNotInstalled
		}
	}
	var err error
	code.files, err = f.files(code.dir)
	if err == nil && module.Call == nil && len(code.files) == 0 {
		err = errors.New("the folder holds no .tf or .tofu file; name the root module's folder, or the saved plan")
	}
	return code, err
}

// localPath returns the folder that a module's source names, unless it is remote.
func localPath(source string) (string, bool) {
	source = strings.ReplaceAll(source, `\`, "/")
	return source, strings.HasPrefix(source, "./") || strings.HasPrefix(source, "../")
}

func (f *folder) files(dir string) ([]*file, error) {
	entries, err := os.ReadDir(locate(f.root, dir))
	if err != nil {
		return nil, err
	}
	var files []*file
	for _, name := range loadedNames(fileNames(entries), f.isOpenTofu) {
		relative := path.Join(dir, name)
		content, err := readFile(locate(f.root, relative))
		if err != nil {
			return nil, err
		}
		loaded := newFile(relative, content)
		loaded.onDisk = locate(f.root, relative)
		files = append(files, loaded)
	}
	return files, nil
}

// locate returns the path on disk of what a root module calls name.
func locate(root, name string) string {
	if name = filepath.FromSlash(name); filepath.IsAbs(name) {
		return name
	}
	return filepath.Join(root, name)
}

func (f *folder) addFacts(facts *plan.SourceFacts, _ *plan.Plan) error {
	facts.Files, facts.Ignores = FilesAround(f.root), gitignore.Around(f.root)
	content, err := readFile(filepath.Join(f.root, lockFile))
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	facts.ProviderVersions, err = parseLockFile(content)
	return err
}

// AttachFolder makes a folder the place of the files that the code reads, for a
// plan fresh from [Versions.Apply]. The folder must hold the very code of the local modules
// in dirs, which a saved plan may have outlived.
func AttachFolder(p *plan.Plan, root string, dirs []string) error {
	f := &folder{root: root, isOpenTofu: couldBeOpenTofu(p)}
	for _, dir := range dirs {
		if files, err := f.files(dir); err != nil || string(checksum(files)) != p.Source.Sums[dir] {
			return fmt.Errorf("the files in %s are not those of the saved plan", locate(root, dir))
		}
	}
	p.Source.Files, p.Source.Folder, p.Source.Ignores = FilesUpTo(root, dirs), root, gitignore.Around(root)
	return nil
}
