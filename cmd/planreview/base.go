package main

import (
	"path/filepath"
	"slices"

	"planreview/analysis/report"
)

// baseFor returns where a unit's old code is, and the folder of its new code. That
// is the unit's own below the current folder, or below a folder given as --source.
func (a *app) baseFor(unit string) (base, folder string) {
	base, folder = string(a.base), "."
	if isFolder(string(a.source)) {
		folder = string(a.source)
	}
	if own := filepath.Join(folder, unit); unit != "" && isFolder(own) {
		if folder = own; base != "" && isFolder(base) {
			base = filepath.Join(base, unit)
		}
	}
	return base, folder
}

// suggestBase names the flag where several causes rest on inference, and the code
// is at hand.
func (a *app) suggestBase(r *report.Report) {
	inferred := slices.DeleteFunc(slices.Clone(r.Groups), func(g *report.Group) bool {
		return g.Cause.Confidence == report.Proven || g.Cause.Kind != report.CauseEdit && g.Cause.Kind != report.CauseVariable
	})
	if code, _ := filepath.Glob("*.tf"); a.base == "" && len(inferred) > 1 && (code != nil || isFolder(string(a.source))) {
		a.say("hint: the causes are inferred from the plan; add --base origin/main to tie them to the edits of the code")
	}
}
