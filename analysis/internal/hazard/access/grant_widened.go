package access

import (
	"slices"
	"strings"

	"planreview/analysis/internal/hazard/rule"
	"planreview/analysis/internal/plan"
	"planreview/analysis/internal/provider"
	"planreview/analysis/report"
)

// GrantWidened finds a role that gains permissions, or a binding that gains members.
var GrantWidened = rule.Rule{Name: "grant-widened", Kind: report.Access, OnChange: grantWidened, JudgesDrift: true}

func grantWidened(c *rule.Change) (worst *report.Finding) {
	isNew := c.Shown.Action == report.Create
	for _, list := range c.Facts().Grants {
		if !c.Writes() || !c.Touches(list.Path) && (!isNew || list.What == provider.Members || !c.Entry.AfterMentions(`"*"`)) {
			continue
		}
		gained := beyond(list, c.After(), c.Before())
		slices.SortStableFunc(gained, func(a, b grant) int { return rule.Gravity(b.rank(c, list)) - rule.Gravity(a.rank(c, list)) })
		if len(gained) == 0 {
			continue
		}
		// A new role is compared with nothing, so only one that allows everything counts.
		severity := gained[0].rank(c, list)
		if isNew && severity != report.High || worst != nil && rule.Gravity(severity) <= rule.Gravity(worst.Severity) {
			continue
		}
		worst = &report.Finding{
			Severity: severity, Confidence: report.Proven, Attribute: list.Path,
			Title: "Gains " + list.What, Message: list.Path + " gains " + listGrants(c.Plan, gained) + ".",
			Evidence: []string{"The old " + list.Path + " grants none of these."},
			Remedy:   needed, Source: c.Snippet(list.Path),
		}
	}
	return worst
}

// grant is one member or permission, in as many parts as its list has fields.
type grant []*plan.Value

func (g grant) rank(c *rule.Change, list provider.GrantList) report.Severity {
	if list.What == provider.Members {
		return provider.RankMember(string(g[0].Text), c.After())
	}
	return provider.RankPermission(g.texts()...)
}

func (g grant) texts() []string {
	texts := make([]string, len(g))
	for i, part := range g {
		texts[i] = string(part.Text)
	}
	return texts
}

func listGrants(p *rule.Plan, grants []grant) string {
	shown := make([]string, len(grants))
	for i, g := range grants {
		words := make([]string, len(g))
		for j, part := range g {
			words[j] = p.Word(part)
		}
		shown[i] = strings.Join(words, " ")
	}
	return rule.List(shown)
}

// beyond lists the known grants that object has and other lacks.
func beyond(list provider.GrantList, object, other *plan.Value) []grant {
	held := map[string]bool{}
	var wide []grant
	for _, g := range grantsIn(list, other) {
		if held[strings.Join(g.texts(), "\x00")] = true; slices.Contains(g.texts(), "*") {
			wide = append(wide, g)
		}
	}
	return slices.DeleteFunc(grantsIn(list, object), func(g grant) bool {
		return held[strings.Join(g.texts(), "\x00")] || slices.ContainsFunc(wide, func(wider grant) bool {
			return slices.EqualFunc(wider, g, func(a, b *plan.Value) bool { return a.Text == "*" || a.Equal(b) })
		})
	})
}

func grantsIn(list provider.GrantList, object *plan.Value) (all []grant) {
	entries := object.Get(list.Path)
	if policy := entries.EmbeddedJSON(); policy != nil {
		entries = policy.Get("bindings")
	}
	for _, entry := range rule.Elements(entries) {
		if len(list.Fields) == 0 && entry.Is(plan.String) {
			all = append(all, grant{entry})
		} else if len(list.Fields) > 0 {
			all = append(all, combinations(entry, list.Fields)...)
		}
	}
	return all
}

func combinations(block *plan.Value, fields []string) (all []grant) {
	if len(fields) == 0 {
		return []grant{nil}
	}
	for _, rest := range combinations(block, fields[1:]) {
		for value := range block.Get(fields[0]).Scalars() {
			all = append(all, append(grant{value}, rest...))
		}
	}
	return all
}
