package cause

import (
	"cmp"
	"slices"
	"strconv"

	"planreview/analysis/internal/plan"
	"planreview/analysis/report"
)

// publish writes the roots and links into the report, masked.
func (s *Search) publish() {
	var roots []*root
	for _, n := range s.nodes {
		for _, r := range n.reasons {
			if r.root.group == nil {
				r.root.group = &report.Group{Unit: s.plan.Unit}
				roots = append(roots, r.root)
			}
		}
	}
	identities := map[string]int{}
	for _, r := range roots {
		s.describe(r)
		identities[string(r.kind)+" "+r.origin]++
	}
	taken := map[string]int{}
	for _, r := range roots {
		identity := string(r.kind) + " " + r.origin
		if r.origin == "" || identities[identity] > 1 {
			identity += " " + s.editIdentity(r)
		}
		if taken[identity]++; taken[identity] > 1 {
			identity += " " + strconv.Itoa(taken[identity])
		}
		r.group.ID = s.plan.GroupID(identity)
		r.group.Kin = identity + " " + r.group.Title
		s.plan.Groups = append(s.plan.Groups, r.group)
	}

	byDepth := slices.Clone(s.nodes)
	slices.SortStableFunc(byDepth, func(a, b *node) int { return cmp.Compare(a.depth, b.depth) })
	for _, n := range byDepth {
		s.publishNode(n)
	}
}

// editIdentity tells apart the causes that have no origin of their own.
func (s *Search) editIdentity(r *root) string {
	e := r.lead()
	if e.form == whole {
		return string(e.node.address().Block())
	}
	return s.phrase(e)
}

func (s *Search) publishNode(n *node) {
	shown := n.Shown
	shown.Group = n.owner.group
	shown.Group.Changes = append(shown.Group.Changes, shown)
	type route struct {
		root *root
		from *node
	}
	var routes []route
	for _, r := range n.reasons {
		at := slices.Index(routes, route{r.root, r.link.from})
		if at < 0 {
			if len(routes) == 4*candidatesTried {
				continue
			}
			at, routes = len(routes), append(routes, route{r.root, r.link.from})
			shown.Links = append(shown.Links, s.publishLink(n, r))
		}
		if link, attribute := &shown.Links[at], r.edit.attribute(); attribute != "" && !slices.Contains(link.Attributes, attribute) {
			link.Attributes = append(link.Attributes, attribute)
		}
	}
}

func (s *Search) publishLink(n *node, r reason) report.Link {
	shown, group := n.Shown, r.root.group
	link := report.Link{
		Group: group, Evidence: r.link.evidence, Confidence: r.link.confidence, Text: r.link.text,
		Source: s.plan.Snippet(n.spanOf(r.edit)),
	}
	if r.edit.form != whole && r.edit.forcesReplacement() {
		link.Text += "; this forces replacement"
	}
	if group != shown.Group && !slices.Contains(shown.AlsoGroups, group) {
		shown.AlsoGroups = append(shown.AlsoGroups, group)
		group.Also = append(group.Also, shown)
	}
	if r.link.from != nil {
		link.From = r.link.from.Shown
		if followers := link.From.Downstream; len(followers) == 0 || followers[len(followers)-1] != shown {
			link.From.Downstream = append(link.From.Downstream, shown)
		}
	}
	return link
}

// spanOf returns the narrowest piece of the source that sets an edit, or nil.
func (n *node) spanOf(e *edit) *plan.Span {
	if n.Block == nil {
		return nil
	}
	span := n.Block.Span
	if triggers := n.Block.ReplaceTriggeredBy; triggers != nil && e.form == whole && e.forcesReplacement() {
		return cmp.Or(triggers.Span, span)
	}
	for expr := range e.expressions() {
		span = cmp.Or(expr.Span, span)
	}
	return span
}
