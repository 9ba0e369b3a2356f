package diffview

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"planreview/analysis/internal/delta"
	"planreview/analysis/internal/plan"
	"planreview/analysis/internal/provider"
	"planreview/analysis/report"
)

// member is one key of an object, on either side or both.
type member struct {
	delta.Node
	urgency report.Role
	isShown bool
	// order is its place among the members, the least first.
	order int
}

// widestAlignment keeps one long name from pushing every value off the screen.
const widestAlignment = 28

// members writes the members of an object that is added, removed, kept or changed.
func (w *writer) members(of side, n delta.Node) {
	if len(w.path) == 0 && cmp.Or(n.New, n.Old).Sensitive {
		w.pair(label{}, n)
		return
	}
	all := w.weighMembers(of, n)
	for i := range all {
		if m := &all[i]; len(w.path) > 0 {
			m.order = rank(!w.identifies(m))
		} else {
			m.order = m.rank()
		}
	}
	slices.SortStableFunc(all, func(a, b member) int { return cmp.Compare(a.order, b.order) })
	width := 0
	for _, m := range all {
		if !m.isShown {
			continue
		}
		if n := utf8.RuneCountInString(w.memberName(m.Key)); n <= widestAlignment && !cmp.Or(m.New, m.Old).Is(plan.Object) {
			width = max(width, n)
		}
	}
	for _, m := range all {
		if m.isShown {
			w.member(of, m, width)
		}
	}
	if folded := slices.DeleteFunc(all, func(m member) bool { return m.isShown }); len(folded) > 0 {
		w.fold(len(folded), w.describeFold(folded))
	}
}

// weighMembers judges each member, and decides whether it is shown.
func (w *writer) weighMembers(of side, n delta.Node) []member {
	all := make([]member, 0, max(n.Old.Len(), n.New.Len()))
	worst := delta.Same
	for compared := range n.Members() {
		m := member{Node: compared}
		w.enter(plan.Attr(m.Key))
		if m.urgency = w.urgency(); of.sign != changedSign {
			m.Verdict = w.weighWhole(of, m.Old, m.New)
			m.Repeats = !w.embedded && m.Verdict == delta.Edited && delta.Repeats(m.Key, n.Old, n.New)
		}
		w.leave()
		worst = max(worst, m.Verdict)
		all = append(all, m)
	}
	// Where nothing is edited, the lesser differences are all there is to see.
	least := delta.Edited
	if of.sign == changedSign && worst > delta.Same && (len(w.path) > 0 || w.change.Shown.Action == report.Update) {
		least = worst
	}
	isUntouched := len(w.path) == 0 && (worst == delta.Same || of == kept())
	for i := range all {
		m := &all[i]
		m.isShown = w.unfolded || m.isHiddenCount() || m.urgency > 0 || m.Verdict >= least && !m.Repeats ||
			m.Verdict == delta.Same && (w.identifies(m) || isUntouched && m.isContext())
	}
	return all
}

// weighWhole tells how much a member matters in an object that is all added,
// all removed or all kept.
func (w *writer) weighWhole(of side, old, planned *plan.Value) delta.Verdict {
	v := cmp.Or(planned, old)
	switch {
	case v.Is(plan.Unknown):
		return w.tree.CompareAt(w.path, old, planned).Verdict
	case w.embedded || len(w.path) > 1 && v.Is(plan.String):
		return delta.Edited // An empty string may be all that a map's key is for.
	case of == kept() && len(w.path) == 1:
		return delta.Same
	case v.Is(plan.Null), delta.IsEmpty(v) && (of != added() || len(w.path) > 1 || !w.isSetToEmpty()):
		return delta.Noise
	}
	return delta.Edited
}

// isSetToEmpty spots the likes of `ingress = []`, which mean "none allowed".
func (w *writer) isSetToEmpty() bool {
	if w.change.Shown.Subject == report.Output {
		return true
	}
	if w.change.Block == nil {
		return false
	}
	expr := w.change.Block.Arguments[w.path.Attribute()]
	return expr != nil && !expr.Constant.Is(plan.Null)
}

// identifies reports whether a member tells which element of a list is meant.
func (w *writer) identifies(m *member) bool {
	return len(w.path) > 0 && w.path[len(w.path)-1].IsIndex && m.isContext()
}

// isHiddenCount reports whether the member only counts what a plan's text leaves out.
func (m member) isHiddenCount() bool {
	return m.Key == plan.HiddenKey && !cmp.Or(m.New, m.Old).Sensitive
}

func (m member) isContext() bool {
	return provider.DescribesElement(m.Key) && cmp.Or(m.New, m.Old).Scalar() != ""
}

// rank puts what matters first.
func (m member) rank() int {
	switch {
	case m.isHiddenCount():
		return 8
	case m.urgency == report.Danger:
		return 0
	case m.urgency == report.Caution && !m.New.Is(plan.Unknown):
		return 1
	case m.Verdict == delta.Computed:
		return 6
	case m.Verdict != delta.Edited || m.Repeats:
		return 7
	case m.Key == "name" || m.Key == "id":
		return 2
	case provider.IsTags(m.Key):
		return 5
	case m.New.Is(plan.Unknown):
		return 4
	}
	return 3
}

func (w *writer) memberName(key string) string {
	if len(w.path) == 0 && plan.IsIdentifier(key) {
		return key // The provider's own word, even if a secret reads the same.
	}
	return w.plan.Secrets.Key(key)
}

func (w *writer) member(of side, m member, width int) {
	name, first := label{w.memberName(m.Key), width}, len(w.lines)
	w.enter(plan.Attr(m.Key))
	defer w.leave()
	switch {
	case m.isHiddenCount():
		w.line(" ", span("# not in the text: "+w.plan.Secrets.Text(cmp.Or(m.New, m.Old).Text), report.Remark))
	case of.sign != changedSign:
		w.whole(of, name, cmp.Or(m.New, m.Old))
	case w.embedded || m.Verdict == delta.Noise || m.Old.Is(plan.Null) && m.New.Is(plan.Null):
		w.pair(name, m.Node)
	default:
		w.pair(name, withoutNulls(m.Node))
	}
	if m.Verdict == delta.Computed && m.New.Is(plan.Unknown) && m.urgency == 0 {
		w.remarkOn(first, "computed by the provider")
	}
	if len(w.path) == 1 {
		w.finishAttribute(first, m.Verdict > delta.Noise)
	}
}

// namedInFold is as many recomputed attributes as a fold has room to name.
const namedInFold = 3

func (w *writer) describeFold(folded []member) string {
	var counts [delta.Edited + 1]int
	var recomputed, repeated []string
	for _, m := range folded {
		counts[m.Verdict]++
		if m.Repeats {
			repeated = append(repeated, m.Key+" as in "+provider.Mirrored(m.Key))
		} else if m.Verdict == delta.Computed {
			recomputed = append(recomputed, w.memberName(m.Key))
		}
	}
	words := [delta.Edited]string{delta.Same: "unchanged", delta.Noise: "null or empty", delta.Computed: "computed by the provider"}
	if w.change.Shown.Action == report.Update && len(recomputed) <= namedInFold {
		words[delta.Computed] += " (" + strings.Join(recomputed, ", ") + ")"
	}
	var parts []string
	for _, v := range []delta.Verdict{delta.Same, delta.Computed, delta.Noise} {
		if counts[v] > 0 {
			parts = append(parts, fmt.Sprint(counts[v], " ", words[v]))
		}
	}
	return strings.Join(append(parts, repeated...), ", ")
}
