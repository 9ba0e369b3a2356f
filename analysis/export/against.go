package export

import "planreview/analysis/report"

type goneJSON struct {
	Address string         `json:"address"`
	Unit    string         `json:"unit"`
	Deposed string         `json:"deposed"`
	Subject report.Subject `json:"subject"`
	Action  report.Action  `json:"action"`
}

func newGoneJSON(g report.Gone) goneJSON {
	return goneJSON{g.Address, g.Unit, g.Deposed, g.Subject, g.Action}
}

// gone lists the other plan's changes that have no counterpart here.
func (d document) gone() []report.Gone {
	if d.report.Against == nil {
		return nil
	}
	return d.report.Against.Gone
}

func (d document) goneHeading() string {
	if d.report.Against == nil {
		return ""
	}
	return "Only in " + d.report.Against.Name
}

func goneName(g report.Gone) string {
	name := g.Action.Symbol() + " " + join(":", g.Unit, g.Address)
	if g.Subject == report.Drift {
		return name + " (drift)"
	}
	return name
}

// contrasts says how a change stands out from the other plan.
func (d document) contrasts(c *report.Change) []string {
	if c.Against == report.OnlyHere {
		return []string{"not in " + d.report.Against.Name}
	}
	return convert(c.Contrasts, func(contrast report.Contrast) string { return contrast.Text })
}

func (t textWriter) goneChanges() {
	for i, g := range t.gone() {
		if i == 0 {
			t.heading(t.goneHeading())
		}
		t.line(1, goneName(g))
	}
}

func (m markdownWriter) goneChanges() *list {
	return listOf(essential, "change", m.gone(), func(g report.Gone) block {
		return block{text: bullet(0, code(goneName(g)))}
	}).between(section(prose(m.goneHeading())), "\n")
}
