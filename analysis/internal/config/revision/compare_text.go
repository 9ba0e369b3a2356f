package revision

import (
	"encoding/csv"
	"path"
	"slices"
	"strconv"
	"strings"

	"planreview/analysis/internal/delta"
)

// lines is a text cut behind each line break.
type lines struct {
	all    []string
	starts []int
}

func linesOf(text string) lines {
	cut := lines{all: slices.Collect(strings.Lines(text)), starts: []int{0}}
	for i, line := range cut.all {
		cut.starts = append(cut.starts, cut.starts[i]+len(line))
	}
	return cut
}

// compareText makes an edit of each run of lines that differ.
func (r *Revision) compareText(f *changedFile) {
	old, now := linesOf(f.old), linesOf(f.text)
	var gone string
	start, next := 0, 0
	flush := func() {
		if fresh := f.text[now.starts[start]:now.starts[next]]; gone != "" || fresh != "" {
			e := r.add(f, Declaration{".", DataFile, f.name}, nil, formOf(gone, fresh), strings.TrimSuffix(gone, "\n"), strings.TrimSuffix(fresh, "\n"))
			e.Line, e.EndLine = max(1, min(start+1, next)), max(start+1, next)
			e.patches = []patch{{now.starts[start], now.starts[next], gone}}
		}
		gone, start = "", next+1
	}
	for _, pair := range delta.Align(old.all, now.all) {
		switch {
		case pair.To == delta.None:
			gone += old.all[pair.From]
		case pair.From == delta.None:
			next++
		default:
			flush()
			next++
		}
	}
	flush()
}

func formOf(old, now string) Form {
	switch {
	case old == "":
		return Added
	case now == "":
		return Removed
	}
	return Changed
}

// rowsOf returns the cells of each line of a table, or nil if the lines are no rows
// that their first cells tell apart.
func rowsOf(text lines) (rows [][]string, keys []string) {
	for _, line := range text.all {
		cells, err := csv.NewReader(strings.NewReader(line)).Read()
		if err != nil || len(rows) > 0 && len(cells) != len(rows[0]) {
			return nil, nil
		}
		rows, keys = append(rows, cells), append(keys, cells[0])
	}
	if len(setOf(keys)) < len(keys) {
		return rows, text.all
	}
	return rows, keys
}

// compareTable makes an edit of each row of a CSV file that differs, and reports
// whether the file is one, with the same columns and order on both sides.
func (r *Revision) compareTable(f *changedFile) bool {
	old, now := linesOf(strings.TrimRight(f.old, "\n")+"\n"), linesOf(strings.TrimRight(f.text, "\n")+"\n")
	olds, oldKeys := rowsOf(old)
	news, newKeys := rowsOf(now)
	if path.Ext(f.name) != ".csv" || olds == nil || news == nil || !slices.Equal(olds[0], news[0]) {
		return false
	}
	pairs := pairUp(old.all, now.all, oldKeys, newKeys)
	next := 0
	for _, pair := range pairs {
		var was, is []string
		undo := patch{start: min(now.starts[next], len(f.text))}
		if pair.From != delta.None {
			was, undo.text = olds[pair.From], "\n"+old.all[pair.From]
		}
		if pair.To != delta.None {
			is, next = news[pair.To], next+1
		}
		if undo.end = min(now.starts[next], len(f.text)); slices.Equal(was, is) {
			continue
		}
		oldCells, newCells := spellCells(news[0], was, is), spellCells(news[0], is, was)
		e := r.add(f, Declaration{".", DataFile, f.name}, slices.Concat(is, was)[:1], formOf(oldCells, newCells), oldCells, newCells)
		e.Line, e.EndLine, e.patches = next, next, []patch{undo}
		if is == nil {
			e.EndLine++
		}
	}
	return pairs != nil
}

// spellCells writes the cells of a row that differ from another's, with their columns.
func spellCells(columns, row, other []string) string {
	var cells []string
	for i, cell := range row {
		if other == nil || other[i] != cell {
			cells = append(cells, strconv.Quote(columns[i])+" = "+strconv.Quote(cell))
		}
	}
	if cells == nil {
		return ""
	}
	return "{ " + strings.Join(cells, ", ") + " }"
}
