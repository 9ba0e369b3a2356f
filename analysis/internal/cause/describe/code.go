package describe

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"planreview/analysis/internal/cause/graph"
	"planreview/analysis/internal/config/diff"
	"planreview/analysis/internal/config/whatif"
	"planreview/analysis/internal/secret"
	"planreview/analysis/report"
)

// codeEdits holds the edits of the code as they may be shown.
type codeEdits struct {
	view  *graph.View
	shown map[*diff.CodeEdit]*report.CodeEdit
	// mayHideEffects is set where an edit may be behind what seems not to be from the
	// code: it alters a provider, or the plan is a text, which lacks variables and state.
	mayHideEffects bool
}

func newCodeEdits(v *graph.View) *codeEdits {
	r := v.Trials
	if r == nil {
		return nil
	}
	all := &codeEdits{view: v, shown: map[*diff.CodeEdit]*report.CodeEdit{}, mayHideEffects: v.Plan.Printed != nil}
	secrets := v.Plan.Secrets
	for _, edit := range r.Edits {
		shown := &report.CodeEdit{Unit: v.Plan.Unit, File: edit.File, Line: edit.Line, EndLine: edit.EndLine}
		shown.Old, shown.New = maskCode(secrets, edit)
		shown.Summary, shown.OnDisk = summarize(secrets, edit, shown), filepath.Join(v.Plan.Source.Folder, edit.File)
		all.shown[edit], all.mayHideEffects = shown, all.mayHideEffects || edit.SetsProvider()
	}
	all.addHunks()
	return all
}

// maskCode covers the old side whole where only the new one is a secret, as when a
// password moves into a sensitive variable.
func maskCode(secrets *secret.Masker, edit *diff.CodeEdit) (old, now string) {
	switch {
	case edit.OldAt != nil:
		old, now = secrets.OldCode(edit.OldAt), secrets.Code(edit.NewAt)
	case edit.IsLines:
		old, now = secrets.Lines(edit.File, edit.Old), secrets.Lines(edit.File, edit.New)
	default:
		old, now = secrets.Data(edit.File, edit.Old), secrets.Data(edit.File, edit.New)
	}
	isLiteral := strings.HasPrefix(old, `"`) || strings.HasPrefix(old, "<<") || edit.OldAt == nil
	if edit.Form == diff.Changed && isLiteral && !strings.Contains(old, secret.Cover) && strings.Contains(now, secret.Cover) {
		old = secret.Cover
	}
	return old, now
}

// shownPath writes the path of an edit up to the first key that is a secret.
func shownPath(secrets *secret.Masker, edit *diff.CodeEdit) string {
	path := edit.Path
	isSecret := func(key string) bool {
		key = strings.ReplaceAll(key, `\"`, `"`)
		return secrets.IsSecretKey(edit.File, key) || edit.OldAt != nil && secrets.IsSecretKey(edit.OldAt.File, key)
	}
	if at := slices.IndexFunc(edit.Keys(), isSecret); at >= 0 {
		path = append(slices.Clip(path[:len(path)-len(edit.Keys())+at]), secret.Cover)
	}
	return strings.Join(path, ".")
}

// inFolder names the folder of an edit outside the root module, or returns "".
func inFolder(edit *diff.CodeEdit) string {
	if edit.In.Dir == "." {
		return ""
	}
	return " in " + edit.In.Dir
}

// summarize tells an edit in a few words, such as "local.domain: a → b in modules/dns".
func summarize(secrets *secret.Masker, edit *diff.CodeEdit, shown *report.CodeEdit) string {
	return tellEdit(secrets, edit, shown) + inFolder(edit)
}

func tellEdit(secrets *secret.Masker, edit *diff.CodeEdit, shown *report.CodeEdit) string {
	place := edit.In.String()
	if path := shownPath(secrets, edit); path != "" && edit.In.Kind == diff.DataFile {
		place += ": " + path
	} else if path != "" {
		place += "." + path
	}
	old, now := inBrief(shown.Old), inBrief(shown.New)
	switch {
	case edit.IsCosmetic:
		return place + ": comments, layout or order changed"
	case edit.IsElement && edit.Form == diff.Added, edit.In.Kind == diff.DataFile && edit.Path == nil && old == "" && now != "":
		return place + " gains " + shortenTo(now, longestDifference)
	case edit.IsElement, edit.In.Kind == diff.DataFile && edit.Path == nil && old != "" && now == "":
		return place + " loses " + shortenTo(old, longestDifference)
	case edit.Form == diff.Added && !edit.IsWhole() && now != "" && shorten(now) == now:
		if len(edit.Keys()) > 0 {
			return place + " = " + now + " added"
		}
		return place + " set to " + now
	case edit.Form == diff.Added:
		return place + " added"
	case edit.Form == diff.Removed:
		return place + " removed"
	case edit.Form == diff.Renamed:
		return place + " renamed from " + shorten(old)
	case old == now && strings.Contains(old, secret.Cover):
		return strings.TrimSuffix(place, "."+secret.Cover) + " changed (sensitive)"
	case old == now:
		return place + " changed"
	}
	return place + ": " + strings.ReplaceAll(arrowWith(old, now, func(code string) string { return code }), "\n", " ")
}

// inBrief puts code on one line, and a lone string without its quotes.
func inBrief(code string) string {
	code = strings.Join(strings.Fields(code), " ")
	if len(code) > 2 && strings.Count(code, `"`) == 2 && code[0] == '"' && code[len(code)-1] == '"' {
		return code[1 : len(code)-1]
	}
	return code
}

// tie gives a group its edits of the code, and the title and grounds that follow.
func (all *codeEdits) tie(s *story, group *report.Group) {
	if all == nil {
		return
	}
	edits := s.code
	for _, edit := range edits {
		shown := all.shown[edit]
		shown.Groups, group.CodeEdits = append(shown.Groups, group), append(group.CodeEdits, shown)
	}
	switch {
	case len(edits) > 0:
		group.Cause.InCode = report.FromCode
	case s.isOutsideCode() || !all.mayHideEffects && s.kind != report.CauseUnknown && s.all(func(e *graph.AttrChange) bool { return e.Code().IsSame }):
		group.Cause.InCode = report.NotFromCode
	}
	switch {
	case s.Code != nil && (s.IsPlain() || s.kind == report.CauseIndexShift):
		group.Title, group.Cause.Source = group.CodeEdits[0].Summary, nil
		if s.kind == report.CauseIndexShift {
			group.Title += ", so indexes shift"
		}
		if len(edits) > 1 {
			group.Title += " (+" + report.Plural(len(edits)-1, "more edit") + ")"
		}
	case group.Cause.InCode == report.NotFromCode && (s.IsPlain() || s.kind == report.CauseVariable || s.kind == report.CauseProvider):
		group.Cause.Detail = s.uneditedGrounds()
	case group.Cause.InCode == report.NotFromCode && s.kind == report.CauseDataSource && group.Cause.Confidence != report.Proven:
		group.Cause.Detail = "The new value comes from this data source, and no edit asks for it."
	}
}

func (s *story) isOutsideCode() bool {
	return slices.Contains([]report.CauseKind{report.CauseDrift, report.CauseTainted, report.CauseDeposed, report.CauseRequested, report.CauseRecurring}, s.kind)
}

// findCode lists a cause's edits of the code, the one that explains most first.
func (s *story) findCode() (edits []*diff.CodeEdit) {
	if s.view.Trials == nil || s.isOutsideCode() {
		return nil
	}
	isListed, explained := map[*whatif.Atom]bool{nil: true}, map[*diff.CodeEdit]int{}
	for _, link := range s.Claims() {
		atoms := []*whatif.Atom{link.Cause.Code}
		if link.Cause.Code == nil {
			atoms = link.Edit.Code().Sure
		}
		for _, atom := range atoms {
			if !isListed[atom] {
				isListed[atom], edits = true, append(edits, atom.Edits...)
			}
		}
		for _, edit := range link.Edit.Code().Edits {
			if link.Evidence.Kind != graph.ShapedByCode {
				explained[edit]++
			}
		}
	}
	// What is removed comes last among equals, or "loses s3:GetObject" would head an edit that grants s3:*.
	rank := func(e *diff.CodeEdit) int {
		if e.Form == diff.Removed {
			return 2 * explained[e]
		}
		return 2*explained[e] + 1
	}
	slices.SortStableFunc(edits, func(a, b *diff.CodeEdit) int { return cmp.Compare(rank(b), rank(a)) })
	return edits
}

// codeGrounds says how sure a cause is that is an edit of the code.
func (s *story) codeGrounds() (report.Confidence, string) {
	isComputed := slices.ContainsFunc(s.Claims(), func(l *graph.Link) bool { return slices.Contains(l.Edit.Code().Sure, l.Cause.Code) })
	switch {
	case s.Kind == report.CauseModuleUpgrade && !isComputed:
		return report.Likely, "The module has a new version or source, and these changes probably come with it."
	case isComputed && s.HasLikeness:
		return report.Likely, "These changes come from several similar edits."
	case isComputed:
		return report.Proven, "These changes come from this edit."
	case s.First.Evidence.Kind == graph.ShapedByCode:
		return report.Proven, "These changes would be planned without this edit too, but it alters the values that they use or the commands that they run."
	}
	return s.First.Evidence.Confidence, "These values depend on what was edited, so the edit may be why they change."
}

// publish lists the edits, and says why those without a group have none.
func (all *codeEdits) publish() {
	if all == nil {
		return
	}
	p := all.view.Plan
	for _, output := range p.Outputs {
		name := strings.TrimPrefix(output.Address.Text, "output.")
		for _, edit := range all.view.Trials.Output(name).Edits {
			if shown := all.shown[edit]; output.Matters() && shown.Groups == nil && all.view.Trials.WhyIdle(edit) != whatif.NotKnown {
				shown.Remark = "It changes only the output " + name + "."
			}
		}
	}
	for _, edit := range all.view.Trials.Edits {
		shown := all.shown[edit]
		if shown.Groups == nil && edit.IsCosmetic {
			continue
		}
		if shown.Groups == nil && shown.Remark == "" {
			why := all.view.Trials.WhyIdle(edit)
			shown.Remark, shown.HasNoEffect = remarkOn(why), why != whatif.NotKnown
		}
		p.CodeEdits = append(p.CodeEdits, shown)
	}
}

func remarkOn(why whatif.Idleness) string {
	return [...]string{
		whatif.NotKnown:       "It may or may not affect this plan.",
		whatif.NotLoaded:      "This plan's variables do not come from that file.",
		whatif.GivenOutside:   "The variable is set outside the folder, which overrides it.",
		whatif.Overridden:     "The default is overridden wherever the variable is used.",
		whatif.Unused:         "No resource uses it.",
		whatif.NoInstances:    "It only affects blocks that have no instances, as with count = 0.",
		whatif.Ignored:        "It only changes an argument that ignore_changes lists.",
		whatif.InStateAlready: "It changes an argument, but the plan has no change there. The object may have that value already.",
		whatif.SameResult:     "Every argument that uses it comes out the same.",
		whatif.SetsNoValue:    "It sets no value of any object.",
	}[why]
}
