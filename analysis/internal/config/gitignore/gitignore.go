// Package gitignore owns asking git which files it ignores. Such a file is one
// person's own and often holds secrets, so it is no edit and is never quoted.
package gitignore

import (
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"strings"
	"sync"
)

// Around returns a function that reports whether git ignores a file, which is named
// relative to the root module in folder and need not exist. It is safe for goroutines.
//
// A tracked file is never ignored. Nor is an installed module, which is published
// code, or anything around a root module that is itself ignored, such as a generated one.
func Around(folder string) func(name string) bool {
	folder, _ = filepath.Abs(folder)
	if resolved, err := filepath.EvalSymlinks(folder); err == nil {
		folder = resolved
	}
	known := &answers{isIgnored: map[string]bool{}}
	isIgnored := func(name string) bool {
		if name = path.Clean(name); strings.HasPrefix(name, ".terraform/modules/") {
			return false
		}
		file := filepath.FromSlash(name)
		if !filepath.IsAbs(file) {
			file = filepath.Join(folder, file)
		}
		// A tracked link may lead to an ignored file.
		target, err := filepath.EvalSymlinks(file)
		return (known.about(file) || err == nil && known.about(target)) && !known.about(folder)
	}
	// Each excerpt of a file asks again.
	var byName sync.Map
	return func(name string) bool {
		answer, isKnown := byName.Load(name)
		if !isKnown {
			answer, _ = byName.LoadOrStore(name, isIgnored(name))
		}
		return answer.(bool)
	}
}

// answers remembers what git said, by absolute path.
type answers struct {
	lock      sync.Mutex
	isIgnored map[string]bool
}

// about asks about all the files of a folder at once, since each question starts a process.
func (a *answers) about(file string) bool {
	a.lock.Lock()
	defer a.lock.Unlock()
	if isIgnored, isKnown := a.isIgnored[file]; isKnown {
		return isIgnored
	}
	dir := filepath.Dir(file)
	entries, err := os.ReadDir(dir)
	for err != nil && dir != filepath.Dir(dir) {
		dir = filepath.Dir(dir)
		entries, err = os.ReadDir(dir)
	}
	own, _ := filepath.Rel(dir, file)
	names := []string{own}
	for _, entry := range entries {
		if _, isKnown := a.isIgnored[filepath.Join(dir, entry.Name())]; !isKnown {
			names = append(names, entry.Name())
		}
	}
	for _, name := range names {
		a.isIgnored[filepath.Join(dir, name)] = false
	}
	for name := range strings.SplitSeq(checkIgnore(dir, names), "\x00") {
		if name != "" {
			a.isIgnored[filepath.Join(dir, name)] = true
		}
	}
	return a.isIgnored[file]
}

// checkIgnore returns the ignored names, each before a NUL. Outside a repository there are none.
func checkIgnore(dir string, names []string) string {
	// The code under review could hold a repository whose file monitor is a command of its own.
	command := exec.Command("git", "-C", dir, "-c", "core.fsmonitor=", "check-ignore", "-z", "--stdin")
	// A sparse, partial clone would fetch the ignore files that it lacks.
	command.Env = append(command.Environ(), "GIT_NO_LAZY_FETCH=1", "GIT_ALLOW_PROTOCOL=")
	// Without the dot, git would take a leading colon for an instruction.
	command.Stdin = strings.NewReader("./" + strings.Join(names, "\x00./") + "\x00")
	ignored, _ := command.Output()
	return string(ignored)
}
