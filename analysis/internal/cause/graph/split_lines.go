package graph

import (
	"slices"

	"planreview/analysis/internal/cause/match"
	"planreview/analysis/internal/delta"
	"planreview/analysis/internal/plan"
)

// mostSettings is how many lines may differ before a text counts as rewritten.
const mostSettings = 16

// lines gives each setting that differs in a script or a YAML text an edit of its
// own, since several causes may meet in one template. The other lines that differ
// are one more edit.
func (s *splitter) lines(opened *delta.Documents) {
	oldLines, newLines, pairs := opened.Lines()
	var gone, fresh []plan.Text
	for _, p := range pairs {
		if p.To == delta.None {
			gone = append(gone, oldLines[p.From].Trimmed())
		} else if p.From == delta.None {
			fresh = append(fresh, newLines[p.To].Trimmed())
		}
	}
	isBlank := func(line plan.Text) bool { return line == "" }
	gone, fresh = match.WithoutCommon(slices.DeleteFunc(gone, isBlank), slices.DeleteFunc(fresh, isBlank))

	secretLines := map[plan.Text]bool{}
	s.noteSecretLines(opened.Old.Text, oldLines, secretLines)
	s.noteSecretLines(opened.New.Text, newLines, secretLines)
	add := func(old, planned []plan.Text) {
		e := s.newEdit()
		e.Old, e.New, e.InText = old, planned, true
		e.Sensitive = slices.ContainsFunc(slices.Concat(old, planned), func(line plan.Text) bool { return secretLines[line] })
	}
	start := len(s.edits)
	for i := 0; i < len(gone) && max(len(gone), len(fresh)) <= mostSettings; i++ {
		name, _ := match.Setting(gone[i])
		if j := onlyLineOf(name, fresh); j >= 0 && onlyLineOf(name, gone) >= 0 {
			add([]plan.Text{gone[i]}, []plan.Text{fresh[j]})
			gone, fresh = slices.Delete(gone, i, i+1), slices.Delete(fresh, j, j+1)
			i--
		}
	}
	if len(gone)+len(fresh) > 0 || len(s.edits) == start {
		add(gone, fresh)
	}
}

// noteSecretLines searches the whole text, since a line alone may not be seen to
// hold a secret.
func (s *splitter) noteSecretLines(text plan.Text, lines []plan.Text, into map[plan.Text]bool) {
	secrets, start := s.secrets.Find(text), 0
	for _, line := range lines {
		for len(secrets) > 0 && secrets[0].End <= start {
			secrets = secrets[1:]
		}
		if start += len(line) + len("\n"); len(secrets) > 0 && secrets[0].Start < start {
			into[line.Trimmed()] = true
		}
	}
}

// onlyLineOf returns the index of the line that sets name, or -1 unless there is just one.
func onlyLineOf(name plan.Text, lines []plan.Text) int {
	sets := func(line plan.Text) bool {
		own, _ := match.Setting(line)
		return own == name
	}
	at := slices.IndexFunc(lines, sets)
	if name == "" || at < 0 || slices.ContainsFunc(lines[at+1:], sets) {
		return -1
	}
	return at
}
