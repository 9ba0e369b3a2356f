package delta

import "planreview/analysis/internal/plan"

// Lines cuts a text into lines, without the break after the last one.
func Lines(text plan.Text) []plan.Text {
	if text.HasSuffix("\n") {
		text = text[:len(text)-1]
	}
	return text.Split("\n")
}

// HasLines reports whether the documents are compared line by line.
func (d *Documents) HasLines() bool {
	return d.JSON == nil && (d.Old.Text.Contains("\n") || d.New.Text.Contains("\n") || d.Old.Encoding != "")
}

// Lines returns the lines of both texts, and how they pair up.
func (d *Documents) Lines() (old, planned []plan.Text, pairs []Pair) {
	old, planned = Lines(d.Old.Text), Lines(d.New.Text)
	return old, planned, Align(old, planned)
}
