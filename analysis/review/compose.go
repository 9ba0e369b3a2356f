package review

import (
	"encoding/hex"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"planreview/analysis/report"
)

// stamped writes down the changes of a decision, unit by unit.
func (r *Review) stamped(entries []*entry, action action) *record {
	var units []*report.Unit
	byUnit := map[*report.Unit][]*entry{}
	for _, e := range entries {
		if byUnit[e.change.Unit] == nil {
			units = append(units, e.change.Unit)
		}
		byUnit[e.change.Unit] = append(byUnit[e.change.Unit], e)
	}
	decision := &record{Action: action, Units: make([]unitRecord, len(units))}
	for i, unit := range units {
		stamps := make([]stamp, len(byUnit[unit]))
		for j, e := range byUnit[unit] {
			stamps[j].changeID = e.ref.changeID
			if action == approve || action == reject {
				stamps[j].Fingerprint, stamps[j].Parts = e.change.Fingerprint.Sum, spellParts(e.change.Fingerprint.Parts)
				stamps[j].Behind = behindOf(e.change)
			}
		}
		decision.Units[i] = unitRecord{Name: validText(unit.OwnName()), Unnamed: unit.Unnamed, Changes: stamps}
		if record := &decision.Units[i]; action == reject {
			record.Behind, record.Found, record.Lacks = unit.Behind, unit.SourceIsFound, validText(unit.SourceLacks)
		}
	}
	if action == reject {
		decision.Edition = r.edition()
	}
	if action == approve {
		r.describePlans(decision, units, byUnit)
	}
	return decision
}

// describePlans adds what an approval must remember of each plan as a whole.
func (r *Review) describePlans(decision *record, units []*report.Unit, approved map[*report.Unit][]*entry) {
	var needed []slowKey
	isSlow := map[*report.Unit]bool{}
	for _, unit := range units {
		for _, of := range r.scheme().slowSubjects(unit, approved[unit]) {
			needed, isSlow[unit] = append(needed, slowKey{unit, of, r.slow.saltFor(unit)}), true
		}
	}
	decision.Name, decision.Together = validText(r.report.Name), r.together(needed, len(isSlow))
	isPooled := r.isPooled(len(isSlow))
	if !isPooled {
		r.slow.compute(needed)
	}
	for i, unit := range units {
		record := &decision.Units[i]
		record.Digest, record.Behind = unit.Digest, unit.Behind
		record.Found, record.Lacks, record.OldCode = unit.SourceIsFound, validText(unit.SourceLacks), unit.Base != ""
		record.Region, record.Account = validText(unit.Region), validText(unit.Account)
		record.Backend, record.Workspace = validText(unit.Backend), validText(unit.Workspace)
		switch {
		case !isSlow[unit]:
			record.planHashes = r.slow.record(r.scheme(), unit, "")
		case isPooled:
			record.Pooled = true
		default:
			record.planHashes = r.slow.record(r.scheme(), unit, r.slow.saltFor(unit))
		}
	}
}

func behindOf(c *report.Change) (sums [report.Layers]string) {
	for layer, behind := range c.Fingerprint.Behind {
		sums[layer] = behind.Sum
	}
	return sums
}

// spellParts writes parts as a JSON object. Going through a map would double
// the time that approving a large plan takes.
func spellParts(parts []report.FingerprintPart) jsontext.Value {
	size := len("{}")
	for _, part := range parts {
		size += len(part.Name) + hex.EncodedLen(len(part.Sum)) + len(`"":"",`)
	}
	object := append(make([]byte, 0, size), '{')
	for i, part := range parts {
		if i > 0 {
			object = append(object, ',')
		}
		object, _ = jsontext.AppendQuote(object, validText(part.Name)) // Only invalid text fails.
		object = append(hex.AppendEncode(append(object, `:"`...), part.Sum[:]), '"')
	}
	return append(object, '}')
}

// noteOn writes down a note, without the secrets that it quotes, and with the
// findings that it answers. It returns nil for a text that says nothing.
func (r *Review) noteOn(s Selection, text string) *noteRecord {
	if r.report.Mask != nil {
		text = r.report.Mask(text)
	}
	note := &noteRecord{Text: validText(strings.TrimSpace(text))}
	if note.Text == "" {
		return nil
	}
	for _, group := range unique(s.Groups) {
		note.Groups = append(note.Groups, groupRef{group.OwnID(), validText(group.Title), validText(group.Unit.OwnName())})
	}
	for _, e := range r.entries(unique(s.Changes)) {
		note.Changes = append(note.Changes, e.ref)
	}
	changes, units := map[*report.Change]bool{}, map[*report.Unit]bool{}
	for _, c := range s.covered() {
		changes[c], units[c.Unit] = true, true
	}
	// Skipped findings are left out, as the author was not shown them.
	for _, f := range r.report.Findings {
		if !f.Skipped && (changes[f.Change] || f.Change == nil && units[f.Unit]) {
			note.Answers = append(note.Answers, r.answerTo(f))
		}
	}
	return note
}
