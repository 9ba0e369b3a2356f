package describe

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"planreview/analysis/internal/cause/graph"
	"planreview/analysis/internal/plan"
	"planreview/analysis/internal/provider"
	"planreview/analysis/report"
)

const (
	// longestQuoted is the length up to which a cure spells out a value.
	longestQuoted = 200
	// mostIgnored is the number of edits up to which a cure lists their paths.
	mostIgnored = 8
)

// cure says how to stop a change from coming back. Its first choice is the given one, or
// else the value as the service returns it.
func (s *story) cure(first string) string {
	first = cmp.Or(first, s.asReturned())
	if call, _ := s.view.Plan.Root.PublishedCall(s.lead.Change.Address().Module); call != nil {
		return cmp.Or(first, "Leave the value out") + ", if you pass it to " + string(call.Module.Path) + ". If not, look for a version of the module that fixes it."
	}
	if first == "" {
		return "Leave it out of the code, or add " + s.ignoreChanges() + "."
	}
	return first + ", or add " + s.ignoreChanges() + "."
}

// asReturned asks for the value that the state has, or returns "" if it has none.
func (s *story) asReturned() string {
	lead := s.mask(s.lead)
	isOneValue := s.all(func(e *graph.AttrChange) bool { return e.MaybeProviderSet || hasSameValues(e, s.lead) })
	switch {
	case s.all(func(e *graph.AttrChange) bool { return len(e.Old) == 0 }):
		return ""
	case lead.isSecret || lead.InText || !isOneValue || len(lead.old) != 1 || len(lead.old[0]) > longestQuoted:
		return "Write the values as the state has them"
	}
	return "Write " + lead.key + " as the service returns it, " + strconv.Quote(lead.old[0])
}

// ignoreChanges writes the setting that covers the cause's edits of the leading object.
func (s *story) ignoreChanges() string {
	c := s.lead.Change
	before, after := s.view.Plan.Secrets.Values(c.Entry)
	edits := graph.Without(s.Edits(), func(e *graph.AttrChange) bool {
		return e.Change != c || e.Form == graph.Whole || e.MaybeProviderSet && e != s.lead
	})
	var paths []string
	for _, e := range edits {
		path := ignorable(e.Path, before, after)
		if len(edits) > mostIgnored || s.mask(e).isSecret {
			path = path[:1]
		}
		paths = append(paths, s.view.Plan.Secrets.Text(plan.Text(asTraversal(path))))
	}
	slices.Sort(paths)
	return "ignore_changes = [" + strings.Join(slices.Compact(paths), ", ") + "] to its lifecycle block"
}

// ignorable returns as much of a path as ignore_changes takes. That leads into no
// string and no set, and into a list only where one element is all there is.
func ignorable(path plan.Path, old, planned *plan.Value) plan.Path {
	kept := plan.Path{plan.Attr(cmp.Or(provider.WithoutDefaults(path.Attribute()), path.Attribute()))}
	for i := 1; i < len(path); i++ {
		a, b, step := old.At(path[:i]), planned.At(path[:i]), path[i]
		isLoneBlock := a.Len() == 1 && b.Len() == 1 && step.Key == "0" && i < len(path)-1 && !provider.IsUsuallySet(path[i-1].Key)
		if step.IsIndex && !isLoneBlock || !step.IsIndex && !a.Is(plan.Object) && !b.Is(plan.Object) {
			break
		}
		kept = append(kept, step)
	}
	return kept
}

// asTraversal puts a map's key in brackets, as in tags["Owner"].
func asTraversal(path plan.Path) string {
	last := len(path) - 1
	if last > 0 && !path[last].IsIndex && !path[last-1].IsIndex {
		return path[:last].String() + "[" + strconv.Quote(path[last].Key) + "]"
	}
	return path.String()
}

// editsValues reports whether the cause does nothing but change known values of objects that exist.
func (s *story) editsValues() bool {
	return s.all(func(e *graph.AttrChange) bool { return e.Form == graph.Known })
}

// readBackGrounds explains a difference that has the shape of a service's own spelling.
func (s *story) readBackGrounds() string {
	first, condition := s.First.Evidence, "Unless it was just edited, this"
	if s.all(func(e *graph.AttrChange) bool { return e.Code().IsSame }) {
		condition = "It was not edited, so this"
	}
	return s.First.Edit.Attribute() + " " + first.Name + ". " + condition + " comes back in every plan. " + s.cure(first.Part)
}

// uneditedGrounds explains a change that the old code asks for too.
func (s *story) uneditedGrounds() string {
	const same = "No edit asks for this. "
	if !s.editsValues() || s.kind == report.CauseProvider {
		return same + "An earlier change may never have been applied, or the provider plans it by itself."
	}
	return same + "Unless an earlier change was never applied, the service returns something other than what the code sets, and this comes back in every plan. " + s.cure("")
}

// doubtOfEdit adds to the grounds of an edit that may as well be the service's doing, or returns "".
// Values that only come or go are most often edits, so they count only in a plan that has nothing else,
// and only on one type of resource.
func (s *story) doubtOfEdit(isOnlyCause bool) string {
	if s.kind != report.CauseEdit || s.view.Trials != nil || !s.editsValues() {
		return ""
	}
	var what string
	switch {
	case s.all(func(e *graph.AttrChange) bool { return e.MaybeProviderSet || e.IsReordered() }):
		what = "returns the same values in another order or form"
	case !isOnlyCause, !s.all(func(e *graph.AttrChange) bool { return e.Change.Entry.Type == s.lead.Change.Entry.Type }):
		return ""
	case s.all(func(e *graph.AttrChange) bool { return e.MaybeProviderSet || len(e.Old) == 0 }):
		what = "does not return the value"
	case s.all(func(e *graph.AttrChange) bool { return e.MaybeProviderSet || len(e.New) == 0 }):
		what = "fills in the value, or something else sets it"
	case s.isExchangedWhole():
		what = "returns it in another form"
	default:
		return ""
	}
	return " If nobody edited it, the service " + what + ", and this comes back in every plan. " + s.cure("")
}

// isExchangedWhole reports whether keys or blocks go while others come, which is how a
// plan shows one that the service has renamed or completed.
func (s *story) isExchangedWhole() bool {
	return s.all(func(e *graph.AttrChange) bool { return e.MaybeProviderSet || len(e.Old) == 0 || len(e.New) == 0 })
}

// driftGrounds says what the refresh found, and what to do about it.
func (s *story) driftGrounds() string {
	const found = "The object changed outside Terraform since the last apply. "
	switch why, isRespelled := s.lead.ReadsBackDifferently(); {
	case s.isMissingFile():
		return "The file is not on the machine that planned, or has other content there. On a fresh checkout or CI runner, this comes back in every plan. " +
			"Pass the content on directly instead of through a file, or keep the file between runs."
	case s.First.Evidence.Other.Does(report.Delete):
		return found + "If it was deleted on purpose, take it out of the code. Otherwise the apply creates a new one."
	case !s.shows(graph.Reverted) || s.lead.Form == graph.Whole:
		return found + "If that was a mistake, undo it there before you apply, since the plan passes the new value on."
	case isRespelled && len(s.Edits()) == 1:
		return found + s.lead.Attribute() + " " + why.Reason + ", so this is likely to come back. " + s.cure(why.Cure)
	}
	remedy := found + "The apply undoes that. To keep it, write it in the code."
	if call, _ := s.view.Plan.Root.PublishedCall(s.lead.Change.Address().Module); call != nil {
		return remedy
	}
	return remedy + " If it comes back in every plan because something else is meant to set it, add " + s.ignoreChanges() + "."
}

// isMissingFile reports whether all that seems deleted is files on the machine that planned.
func (s *story) isMissingFile() bool {
	return !slices.ContainsFunc(s.Claims(), func(l *graph.Link) bool { return !isMissingFile(l.Evidence.Other) })
}

func isMissingFile(drift *graph.Change) bool {
	return drift != nil && drift.Does(report.Delete) && provider.IsLocalFile(drift.Entry.Type)
}
