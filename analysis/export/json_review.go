package export

import (
	"time"

	"planreview/analysis/report"
	"planreview/analysis/review"
)

type reviewJSON struct {
	Passes   bool `json:"passes"`
	Pending  int  `json:"pending"`
	Approved int  `json:"approved"`
	Rejected int  `json:"rejected"`
	Carried  int  `json:"carried"`
	Stale    int  `json:"stale"`
	Partial  int  `json:"partial"`
}

func (d document) reviewJSON() reviewJSON {
	p := d.review.Progress()
	passes := len(d.blockers()) == 0
	return reviewJSON{passes, p.Pending, p.Approved, p.Rejected, p.Carried, p.Stale, p.Partial}
}

type decisionJSON struct {
	Status review.Status `json:"status"`
	By     string        `json:"by"`
	At     string        `json:"at"`
}

func newDecisionJSON(decision review.Decision) decisionJSON {
	return decisionJSON{decision.Status, decision.By, timeJSON(decision.At)}
}

type noteJSON struct {
	Text  string `json:"text"`
	By    string `json:"by"`
	At    string `json:"at"`
	About string `json:"about"`
}

func newNoteJSON(note review.Note) noteJSON {
	return noteJSON{note.Text, note.By, timeJSON(note.At), note.About}
}

type overrideJSON struct {
	Reason  string         `json:"reason"`
	By      string         `json:"by"`
	At      string         `json:"at"`
	Lifted  []string       `json:"lifted"`
	Changes []identityJSON `json:"changes"`
}

type identityJSON struct {
	Unit    string `json:"unit"`
	Address string `json:"address"`
	Deposed string `json:"deposed"`
}

func newOverrideJSON(override review.Override) overrideJSON {
	changes := convert(override.Changes, func(c *report.Change) identityJSON {
		return identityJSON{c.Unit.Name, c.Address, c.Deposed}
	})
	return overrideJSON{override.Reason, override.By, timeJSON(override.At), override.Lifted, changes}
}

func timeJSON(at time.Time) string { return at.UTC().Format(time.RFC3339) }
