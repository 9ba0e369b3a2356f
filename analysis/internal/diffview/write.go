package diffview

import (
	"strings"
	"unicode/utf8"

	"planreview/analysis/internal/delta"
	"planreview/analysis/internal/plan"
	"planreview/analysis/internal/prepared"
	"planreview/analysis/report"
)

// side is what a line does with its value.
type side struct {
	sign string
	role report.Role
}

func added() side   { return side{"+", report.New} }
func removed() side { return side{"-", report.Old} }
func kept() side    { return side{" ", report.Unchanged} }

const (
	changedSign = "~"
	arrow       = " → "
)

// label is what stands before a value. A list's element has the zero label.
type label struct {
	name string
	// width is the column that the equals signs of its neighbours stand in.
	width int
}

// writer turns one change into lines.
type writer struct {
	*comparison
	unfolded bool
	// embedded is set inside JSON that a string holds.
	embedded bool
	notes    notes
	depth    int
	lines    []report.Line
}

func write(p *prepared.Plan, c *prepared.Change, unfolded bool) []report.Line {
	before, after, giveBack := p.Borrow(c.Entry)
	defer giveBack()
	tree := delta.Compare(p, c, before, after)
	w := &writer{comparison: &comparison{plan: p, change: c, tree: tree}, unfolded: unfolded}
	w.gatherNotes()
	w.seeThrough()
	tree, before, after = w.tree, w.tree.Old, w.tree.New
	w.invocation()
	switch {
	case c.Shown.Action == report.Forget:
		w.members(kept(), sides(kept(), before))
	case before.Is(plan.Object) && after.Is(plan.Object):
		w.members(side{sign: changedSign}, tree.Node)
	case before.Is(plan.Object) && after.Is(plan.Null):
		w.members(removed(), sides(removed(), before))
	case before.Is(plan.Null) && after.Is(plan.Object):
		w.members(added(), sides(added(), after))
	case !before.Is(plan.Null) || !after.Is(plan.Null):
		w.pair(label{}, withoutNulls(tree.Node))
	}
	w.runs()
	return w.lines
}

func span(text string, role report.Role) report.Span {
	return report.Span{Text: report.Printable(text), Role: role}
}

func punctuation(text string) report.Span { return report.Span{Text: text, Role: report.Punctuation} }

func comment(text string, role report.Role) report.Span { return span("  # "+text, role) }

func (w *writer) line(sign string, spans ...report.Span) {
	w.lines = append(w.lines, report.Line{
		Sign: sign, Depth: w.depth, Spans: w.withOpenParts(spans), Attribute: report.Printable(w.path.Attribute()),
	})
}

// head writes the first or only line of the value in hand, with its notes.
func (w *writer) head(sign string, name label, spans ...report.Span) {
	all := make([]report.Span, 0, len(spans)+3)
	if name.name != "" {
		padding := strings.Repeat(" ", max(0, name.width-utf8.RuneCountInString(name.name)))
		all = append(all, span(name.name, report.Name), punctuation(padding+" = "))
	}
	w.line(sign, append(append(all, spans...), w.takeNotes()...)...)
}

// nested writes the lines of a collection or document between its brackets.
func (w *writer) nested(sign string, name label, opening, closing string, inside func()) {
	w.head(sign, label{name: name.name}, punctuation(opening))
	w.indented(inside)
	w.line(" ", punctuation(closing))
}

func (w *writer) indented(inside func()) {
	w.depth++
	inside()
	w.depth--
}

// fold stands for hidden things, which the unfolded diff shows.
func (w *writer) fold(hidden int, text string) {
	w.line(" ", span("… "+text, report.Remark))
	w.lines[len(w.lines)-1].Hidden = hidden
}

// remarkOn adds a comment to the line at index.
func (w *writer) remarkOn(index int, text string) {
	w.lines[index].Spans = append(w.lines[index].Spans, comment(text, report.Remark))
}

// withoutNulls makes a null absent, so that its other side is added or removed.
func withoutNulls(n delta.Node) delta.Node {
	if n.Old.Is(plan.Null) {
		n.Old = nil
	}
	if n.New.Is(plan.Null) {
		n.New = nil
	}
	return n
}
