package describe

import (
	"regexp"
	"slices"
	"sort"
	"strings"

	"planreview/analysis/internal/config/diff"
	"planreview/analysis/internal/delta"
	"planreview/analysis/internal/plan"
	"planreview/analysis/internal/secret"
	"planreview/analysis/report"
)

const (
	// contextLines is how many unchanged lines stand on each side of an edit.
	contextLines = 2
	// mostOtherLines is how many lines of the edits next to it a hunk may have.
	mostOtherLines = 10
)

// fileDiff is the old and the new version of a file, line by line and masked.
type fileDiff struct {
	lines []fileLine
	// oldStarts holds the offset of each line in the old file.
	oldStarts []int
}

// fileLine is a line with its number in both versions. Where a version lacks it, the number is that of the next line.
type fileLine struct {
	report.HunkLine
	old, now int
}

// addHunks gives the edits their whole lines. An edit that gets none is shown by its values.
func (all *codeEdits) addHunks() {
	byFile := map[string][]*diff.CodeEdit{}
	for _, edit := range all.view.Trials.Edits {
		if !edit.IsCosmetic && (edit.OldAt == nil || edit.OldAt.File == edit.File) {
			byFile[edit.File] = append(byFile[edit.File], edit)
		}
	}
	for name, edits := range byFile {
		if file := all.compareFile(name, edits); file != nil {
			for _, edit := range edits {
				all.shown[edit].Lines = file.hunk(edit)
			}
		}
	}
}

// compareFile returns nil for a file whose lines must not be shown.
func (all *codeEdits) compareFile(name string, edits []*diff.CodeEdit) *fileDiff {
	secrets := all.view.Plan.Secrets
	old, now := all.view.Trials.Texts(name)
	switch {
	case all.view.Plan.Source.IsIgnored(name) || old == "" || now == "":
		return nil
	case edits[0].OldAt == nil && secrets.IsFreeOfSecrets(name, old) && secrets.IsFreeOfSecrets(name, now):
		return newFileDiff(old, now, strings.Split(string(old), "\n"), strings.Split(string(now), "\n"))
	case edits[0].OldAt == nil:
		return nil
	}
	maskedOld, maskedNow := secrets.OldCodeFile(name, old), secrets.CodeFile(name, now)
	file := newFileDiff(old, now, maskedOld, maskedNow)
	// The lines must cover whatever the edit's own values do.
	agrees := func(masked []string, line int, written plan.Text, shown string) bool {
		end := min(line+strings.Count(string(written), "\n"), len(masked))
		return !strings.Contains(shown, secret.Cover) || strings.Contains(strings.Join(masked[min(line-1, end):end], "\n"), shown)
	}
	for _, edit := range edits {
		shown := all.shown[edit]
		if edit.OldAt == nil || !agrees(maskedOld, file.oldLine(edit), edit.Old, shown.Old) || !agrees(maskedNow, max(edit.Line, 1), edit.New, shown.New) {
			return nil
		}
	}
	return file
}

// padding is what terraform fmt puts before "=" when a longer name joins a block.
var padding = regexp.MustCompile(`^(\s*[\w-]+) +=`)

// newFileDiff compares the real lines, so that a secret which changes shows as a change.
func newFileDiff(old, now plan.Text, maskedOld, maskedNow []string) *fileDiff {
	keys := func(text plan.Text) (keys []string) {
		for line := range strings.Lines(string(text)) {
			keys = append(keys, padding.ReplaceAllString(strings.TrimRight(line, "\r\n"), "$1 ="))
		}
		return keys
	}
	file, offset := &fileDiff{}, 0
	for line := range strings.Lines(string(old)) {
		file.oldStarts, offset = append(file.oldStarts, offset), offset+len(line)
	}
	oldLine, newLine := 1, 1
	for _, pair := range delta.Align(keys(old), keys(now)) {
		line := fileLine{old: oldLine, now: newLine}
		switch {
		case pair.To == delta.None:
			line.Sign, line.Text = "-", maskedOld[pair.From]
			oldLine++
		case pair.From == delta.None:
			line.Sign, line.Text = "+", maskedNow[pair.To]
			newLine++
		default:
			line.Sign, line.Text = " ", moreCovered(maskedOld[pair.From], maskedNow[pair.To])
			oldLine, newLine = oldLine+1, newLine+1
		}
		line.Text = strings.TrimSuffix(line.Text, "\r")
		file.lines = append(file.lines, line)
	}
	return file
}

// moreCovered masks an unchanged line, which may be a secret in only one version.
func moreCovered(old, now string) string {
	switch {
	case !strings.Contains(old, secret.Cover) || slices.Equal(strings.Fields(old), strings.Fields(now)):
		return now
	case !strings.Contains(now, secret.Cover):
		return old
	}
	return secret.Cover
}

func (f *fileDiff) oldLine(edit *diff.CodeEdit) int {
	before, _ := slices.BinarySearch(f.oldStarts, edit.OldAt.Offset+1)
	return before
}

// linesOf returns the range of the changed lines on which an edit lies. It may be empty.
func (f *fileDiff) linesOf(edit *diff.CodeEdit) (start, end int) {
	start = len(f.lines)
	take := func(sign string, number func(fileLine) int, first, last int) {
		at := sort.Search(len(f.lines), func(i int) bool { return number(f.lines[i]) >= first })
		for ; at < len(f.lines) && number(f.lines[at]) <= last; at++ {
			if f.lines[at].Sign == sign {
				start, end = min(start, at), max(end, at+1)
			}
		}
	}
	inOld, inNew := func(line fileLine) int { return line.old }, func(line fileLine) int { return line.now }
	if edit.Form != diff.Removed {
		take("+", inNew, edit.Line, edit.EndLine)
	}
	switch {
	case edit.Form == diff.Added:
	case edit.OldAt == nil:
		take("-", inNew, edit.Line, edit.EndLine+1)
	default:
		first := f.oldLine(edit)
		take("-", inOld, first, first+strings.Count(string(edit.Old), "\n"))
	}
	return start, end
}

// hunk returns the changed lines of an edit, with those that touch them and their context.
func (f *fileDiff) hunk(edit *diff.CodeEdit) (hunk []report.HunkLine) {
	start, end := f.linesOf(edit)
	isWholeBlock := edit.IsWhole() && edit.In.Kind != "local" && !edit.IsDefinition
	// Where a text of several lines ends in a YAML file is not known.
	isLongText := edit.OldAt == nil && !edit.IsLines && (edit.Old + edit.New).Contains(`\n`)
	if start >= end || isWholeBlock || isLongText {
		return nil
	}
	grow := func(most int, takes func(fileLine) bool) {
		for n := 0; n < most && start > 0 && takes(f.lines[start-1]); n++ {
			start--
		}
		for n := 0; n < most && end < len(f.lines) && takes(f.lines[end]); n++ {
			end++
		}
	}
	own := end - start
	if grow(mostOtherLines+1, func(line fileLine) bool { return line.Sign != " " }); end-start > own+mostOtherLines {
		return nil
	}
	grow(contextLines, func(line fileLine) bool { return line.Sign == " " && strings.TrimSpace(line.Text) != "" })
	for _, line := range f.lines[start:end] {
		hunk = append(hunk, line.HunkLine)
	}
	return hunk
}
