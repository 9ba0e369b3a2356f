package main

import (
	"context"
	"fmt"
	"os/exec"
	"path"
	"path/filepath"
	"strings"

	"planreview/analysis"
)

// baseTeamFile returns the team file as --base has it. Of a ref that is the newest
// one, not the merge base's: a branch could start before a rule was added.
func (a *app) baseTeamFile(ctx context.Context, nearest *analysis.TeamFile) (*analysis.TeamFile, error) {
	base, folder := a.baseFor("")
	git := func(args ...string) (string, error) {
		out, err := exec.CommandContext(ctx, "git", append([]string{"-C", folder}, args...)...).Output()
		return string(out), err
	}
	commit, err := git("rev-parse", "--verify", "--end-of-options", base+"^{commit}")
	if code, _ := filepath.Glob(filepath.Join(base, "*.tf")); isFolder(base) && (err != nil || code != nil) {
		return copiedTeamFile(base, nearest)
	} else if err != nil {
		// The analysis says what is wrong with the ref, and fails.
		return nearest, nil
	}
	commit = strings.TrimSpace(commit)
	prefix, err := git("rev-parse", "--show-prefix")
	for dir := path.Clean(strings.TrimRight(prefix, "\r\n")); err == nil; dir = path.Dir(dir) {
		var listed, text string
		name := path.Join(dir, teamFileName)
		if listed, err = git("ls-tree", "--full-tree", commit, "--", name); err == nil && listed == "" && dir == "." {
			return nil, nil
		} else if listed == "" {
			continue
		}
		if text, err = git("cat-file", "blob", commit+":"+name); err == nil {
			return &analysis.TeamFile{Name: base + ":" + name, Data: []byte(text)}, nil
		}
	}
	return nil, fmt.Errorf("git cannot read the team file of --base %s (%w): fetch that ref, or name the file with --config", base, err)
}

// copiedTeamFile returns the team file of a copy of the old code. A copy of the
// stack's folder alone tells nothing of a team file above that.
func copiedTeamFile(base string, nearest *analysis.TeamFile) (*analysis.TeamFile, error) {
	old, err := readTeamFile(nearestTeamFile(base))
	// A search from a copy inside the checkout ends at the pull request's own file.
	if err != nil || nearest == nil || old != nil && !sameFile(old.Name, nearest.Name) {
		return old, err
	}
	if nearest.Name == teamFileName {
		return nil, nil
	}
	return nearest, nil
}
