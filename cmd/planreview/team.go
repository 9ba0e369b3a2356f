package main

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"

	"planreview/analysis"
)

const teamFileName = ".planreview.hcl"

// teamFile reads --config, or else the nearest team file. It returns nil where
// there is none, and warns where --config overrules an edited one.
func (a *app) teamFile() (team *analysis.TeamFile, warnings []string, err error) {
	nearest := nearestTeamFile()
	if a.config == "" && nearest == "" {
		return nil, nil, nil
	}
	team = &analysis.TeamFile{Name: string(a.config)}
	if a.config == "" {
		team.Name = nearest
	}
	if team.Data, err = readFile(team.Name); err != nil {
		return nil, nil, fmt.Errorf("the team file cannot be read: %w; mend that, or name another with --config", err)
	}
	if a.config != "" && nearest != "" {
		if here, _ := readFile(nearest); !bytes.Equal(here, team.Data) {
			warnings = append(warnings, fmt.Sprintf("%s differs from the team file that rules this review: read that edit with care", nearest))
		}
	}
	return team, warnings, nil
}

// nearestTeamFile looks in the working folder and, within a repository, above it.
func nearestTeamFile() string {
	nearest := ""
	for folder := "."; ; folder = filepath.Join(folder, "..") {
		// A broken link is found too, and is then an error.
		if _, err := os.Lstat(filepath.Join(folder, teamFileName)); err == nil && nearest == "" {
			nearest = filepath.Join(folder, teamFileName)
		}
		if nearest == teamFileName || exists(filepath.Join(folder, ".git")) {
			return nearest
		}
		if sameFile(folder, filepath.Join(folder, "..")) || !exists(folder) {
			return ""
		}
	}
}
