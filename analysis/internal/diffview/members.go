package diffview

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"planreview/analysis/internal/plan"
	"planreview/analysis/internal/provider"
	"planreview/analysis/report"
)

// member is one key of an object, on either side or both.
type member struct {
	key          string
	old, planned *plan.Value
	verdict      verdict
	// isRepeat marks a provider's mirror that says nothing new.
	isRepeat bool
	urgency  report.Role
	isShown  bool
}

// widestAlignment keeps one long name from pushing every value off the screen.
const widestAlignment = 28

// members writes the members of an object that is added, removed, kept or changed.
func (w *writer) members(of side, old, planned *plan.Value) {
	if len(w.path) == 0 && cmp.Or(planned, old).Sensitive {
		w.pair(label{}, old, planned)
		return
	}
	all := w.weighMembers(of, old, planned)
	order := member.rank
	if len(w.path) > 0 {
		order = func(m member) int { return rank(!w.identifies(&m)) }
	}
	slices.SortStableFunc(all, func(a, b member) int { return cmp.Compare(order(a), order(b)) })
	var folded []member
	width := 0
	for _, m := range all {
		if !m.isShown {
			folded = append(folded, m)
		} else if n := utf8.RuneCountInString(w.memberName(m.key)); n <= widestAlignment && !cmp.Or(m.planned, m.old).Is(plan.Object) {
			width = max(width, n)
		}
	}
	for _, m := range all {
		if m.isShown {
			w.member(of, m, width)
		}
	}
	if len(folded) > 0 {
		w.fold(len(folded), w.describeFold(of, folded))
	}
}

// weighMembers judges each member, and decides whether it is shown.
func (w *writer) weighMembers(of side, old, planned *plan.Value) []member {
	var all []member
	worst := same
	for a, b := range plan.Members(old, planned) {
		m := member{key: keyOf(a, b), old: a, planned: b}
		w.enter(plan.Attr(m.key))
		m.verdict, m.urgency = w.judgeMember(of, a, b), w.urgency()
		w.leave()
		m.isRepeat = !w.embedded && m.verdict == edited && repeats(m.key, old, planned)
		worst = max(worst, m.verdict)
		all = append(all, m)
	}
	// Where nothing is edited, the lesser differences are all there is to see.
	least := edited
	if of.sign == changedSign && worst > same && (len(w.path) > 0 || w.change.Shown.Action == report.Update) {
		least = worst
	}
	isUntouched := len(w.path) == 0 && (worst == same || of == kept())
	for i := range all {
		m := &all[i]
		m.isShown = w.unfolded || m.urgency > 0 || m.verdict >= least && !m.isRepeat ||
			m.verdict == same && (w.identifies(m) || isUntouched && m.isContext())
	}
	return all
}

func (w *writer) judgeMember(of side, old, planned *plan.Value) verdict {
	v := cmp.Or(planned, old)
	switch {
	case of.sign == changedSign || v.Is(plan.Unknown):
		return w.judge(old, planned)
	case w.embedded || len(w.path) > 1 && v.Is(plan.String):
		return edited // An empty string may be all that a map's key is for.
	case of == kept() && len(w.path) == 1:
		return same
	case v.Is(plan.Null), isEmpty(v) && (of != added() || len(w.path) > 1 || !w.isSetToEmpty()):
		return noise
	}
	return edited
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

func (m member) isContext() bool {
	return slices.Contains(contextKeys, m.key) && cmp.Or(m.planned, m.old).Scalar() != ""
}

// rank puts what matters first.
func (m member) rank() int {
	switch {
	case m.urgency == report.Danger:
		return 0
	case m.urgency == report.Caution && !m.planned.Is(plan.Unknown):
		return 1
	case m.verdict == computed:
		return 6
	case m.verdict != edited || m.isRepeat:
		return 7
	case m.key == "name" || m.key == "id":
		return 2
	case isTags(m.key):
		return 5
	case m.planned.Is(plan.Unknown):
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
	name, first := label{w.memberName(m.key), width}, len(w.lines)
	w.enter(plan.Attr(m.key))
	defer w.leave()
	switch {
	case of.sign != changedSign:
		w.whole(of, name, cmp.Or(m.planned, m.old))
	case w.embedded || m.verdict == noise || m.old.Is(plan.Null) && m.planned.Is(plan.Null):
		w.pair(name, m.old, m.planned)
	default:
		w.pair(name, nonNull(m.old), nonNull(m.planned))
	}
	if m.verdict == computed && m.planned.Is(plan.Unknown) && m.urgency == 0 {
		w.remarkOn(first, "computed by the provider")
	}
	if len(w.path) == 1 {
		w.finishAttribute(first, m.verdict > noise)
	}
}

// namedInFold is as many recomputed attributes as a fold has room to name.
const namedInFold = 3

func (w *writer) describeFold(of side, folded []member) string {
	var counts [edited + 1]int
	var recomputed, repeated []string
	for _, m := range folded {
		counts[m.verdict]++
		if m.isRepeat {
			repeated = append(repeated, m.key+" as in "+provider.Mirrored(m.key))
		} else if m.verdict == computed {
			recomputed = append(recomputed, w.memberName(m.key))
		}
	}
	words := [edited]string{same: "unchanged", noise: "null or empty", computed: "computed by the provider"}
	if of.sign == changedSign {
		words[noise] = "null ↔ empty"
	}
	if w.change.Shown.Action == report.Update && len(recomputed) <= namedInFold {
		words[computed] += " (" + strings.Join(recomputed, ", ") + ")"
	}
	var parts []string
	for _, v := range []verdict{same, computed, noise} {
		if counts[v] > 0 {
			parts = append(parts, fmt.Sprint(counts[v], " ", words[v]))
		}
	}
	return strings.Join(append(parts, repeated...), ", ")
}
