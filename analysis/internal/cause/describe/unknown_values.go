package describe

import (
	"fmt"
	"slices"
	"strings"

	"planreview/analysis/internal/cause/graph"
	"planreview/analysis/internal/cause/match"
	"planreview/analysis/internal/plan"
	"planreview/analysis/internal/secret"
	"planreview/analysis/report"
)

// hiddenEdits lists the real edits behind a change's unknown values.
func hiddenEdits(v *graph.View, c *graph.Change) (edits []report.HiddenEdit) {
	for _, r := range c.Renderings() {
		if r.Differs() {
			hidden := hiddenEdit(v, r.Edit.Attribute(), r.Added, r.Removed)
			hidden.Read, hidden.Argument = r.Read.Address().Text, r.Argument
			hidden.Text += ", according to " + nameFrom(c, r.Read)
			edits = append(edits, hidden)
		}
	}
	for _, u := range c.Uncovered() {
		var added, removed []*plan.Value
		for _, e := range u.Edits {
			gone, fresh := match.WithoutCommon(e.Old, e.New)
			added, removed = append(added, wordsOf(e, fresh)...), append(removed, wordsOf(e, gone)...)
		}
		if len(u.Edits) > 0 {
			hidden := hiddenEdit(v, u.Path.Attribute(), added, removed)
			hidden.IsComputed, hidden.Text = true, hidden.Text+", according to the code"
			edits = append(edits, hidden)
		}
	}
	return edits
}

// wordsOf puts its key before each text that says little alone, such as "true".
func wordsOf(e *graph.AttrChange, texts []plan.Text) (words []*plan.Value) {
	// A whole statement or container goes by its name.
	if len(texts) > 1 && !e.InText && e.Key != "" && !match.IsNumber(e.Key) && e.IsElement() && len(e.Old)*len(e.New) == 0 {
		texts = slices.Concat([]plan.Text{e.Key}, graph.Without(texts, func(text plan.Text) bool { return text == e.Key || !match.IsDistinctive(text) }))
	}
	for _, text := range texts {
		if setting := e.Setting(); !e.InText && len(texts) == 1 && len(e.Path) > 1 && !match.IsDistinctive(text) {
			text = setting + " = " + text
		}
		words = append(words, &plan.Value{Kind: plan.String, Text: text.Trimmed(), Sensitive: e.Sensitive})
	}
	return words
}

// wordsInSentence is as many values as a sentence names. The diff has them all.
const wordsInSentence = 6

func hiddenEdit(v *graph.View, attribute string, added, removed []*plan.Value) report.HiddenEdit {
	var parts []string
	show := func(verb string, values []*plan.Value) []string {
		shown := make([]string, len(values))
		for i, value := range values {
			if shown[i] = v.Plan.Secrets.Text(value.Text); value.Sensitive {
				shown[i] = v.Plan.Secrets.Show(value)
			}
		}
		if len(shown) > 0 {
			parts = append(parts, verb+listed(shown, wordsInSentence))
		}
		return shown
	}
	hidden := report.HiddenEdit{Attribute: attribute, Added: show("gains ", added), Removed: show("loses ", removed)}
	switch {
	case parts == nil, len(parts) == 2 && parts[0] == "gains "+secret.Cover:
		parts = []string{"changes"}
	case len(added) == 1 && len(removed) == 1 && !strings.Contains(hidden.Added[0]+hidden.Removed[0], " "):
		parts = []string{"has " + hidden.Added[0] + " in place of " + hidden.Removed[0]}
	}
	hidden.Text = attribute + " " + strings.Join(parts, " and ")
	return hidden
}

func listed(names []string, most int) string {
	if len(names) > most {
		return fmt.Sprintf("%s and %d more", strings.Join(names[:most], ", "), len(names)-most)
	}
	return strings.Join(names, ", ")
}

// unknownValues tells of each unknown value that is computed, and of each document that cannot be.
func unknownValues(v *graph.View, c *graph.Change) (values []report.UnknownValue) {
	if computed := v.Plan.ComputedOf(c.Entry); computed != nil {
		_, open := v.Plan.Secrets.Values(computed.Open)
		for _, path := range computed.Paths {
			if value, tellsMore := computedValue(v, c, path, open.At(path)); tellsMore {
				values = append(values, value)
			}
		}
	}
	for _, e := range c.Edits {
		if e.TurnsUnknown() && !e.MaybeProviderSet && !c.Does(report.Read) && !isSeenInto(e) && isDocument(v, e) {
			path := v.Plan.Secrets.Path(e.Path)
			values = append(values, report.UnknownValue{Path: path, Text: path + " cannot be seen until apply, and may hide an edit" + wayToSee(v)})
		}
	}
	return values
}

// computedValue tells no more than the plan of a value that is just another object's.
func computedValue(v *graph.View, c *graph.Change, path plan.Path, open *plan.Value) (value report.UnknownValue, tellsMore bool) {
	value = report.UnknownValue{Path: v.Plan.Secrets.Path(path), IsComputed: true}
	for _, text := range match.Opened(open) {
		for name := range v.Plan.Secrets.Open(text).Text.OpenParts() {
			if name = v.Plan.Secrets.Text(plan.Text(name)); !slices.Contains(value.WaitsFor, name) && !open.HasSensitive() {
				value.WaitsFor = append(value.WaitsFor, name)
			}
		}
	}
	at := slices.IndexFunc(c.Uncovered(), func(u graph.Uncovered) bool { return u.Path.Overlaps(path) })
	if at >= 0 && c.Uncovered()[at].IsAsBefore && !c.Shown.ProbablyUnchanged && len(value.WaitsFor) > 0 {
		value.Text = value.Path + " changes only with " + listed(value.WaitsFor, 2)
	}
	return value, !open.Text.IsOpenPart()
}

// isSeenInto reports whether an unknown value was compared with the stored one, by the code or by a read's arguments.
func isSeenInto(e *graph.AttrChange) bool {
	u := e.Computation()
	return u != nil && !u.IsBlank ||
		slices.ContainsFunc(e.Change.Renderings(), func(r graph.Rendering) bool { return r.Edit == e && r.IsComparable && r.IsComplete })
}

func isDocument(v *graph.View, e *graph.AttrChange) bool {
	if !e.Change.Sets(e.Attribute()) && !e.Change.LacksCode() {
		return false
	}
	stored := e.Change.Entry.BeforeAt(e.Path)
	return stored.Is(plan.String) && !v.Plan.Secrets.Open(stored.Text).IsPlain()
}

func wayToSee(v *graph.View) string {
	switch source := v.Plan.Source; {
	case source == nil:
		return "; the saved plan would show it"
	case source.Files.Tree == nil:
		return "; the stack's folder may show it"
	}
	return ""
}
