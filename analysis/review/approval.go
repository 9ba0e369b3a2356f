package review

import (
	"encoding/hex"
	"maps"
	"slices"

	"github.com/go-json-experiment/json"

	"planreview/analysis/report"
)

// approval is one author's latest word on a change, with what it amounts to now.
type approval struct {
	record *record
	unit   *unitRecord
	stamp  *stamp
	// status is Approved, Carried or Stale.
	status Status
}

// judge gives each approval and each change its status.
func (r *Review) judge() {
	keys := r.decidingHashes()
	r.recognise(keys)
	r.slow.compute(keys)
	for i := range r.index.entries {
		e := &r.index.entries[i]
		for j := range e.approvals {
			e.approvals[j].status = r.worth(e.approvals[j], e.change)
		}
		e.status = e.bestStatus()
	}
}

// decidingHashes lists the slow hashes on which some approval depends.
func (r *Review) decidingHashes() []slowKey {
	var keys []slowKey
	for i := range r.index.entries {
		c := r.index.entries[i].change
		for _, a := range r.index.entries[i].approvals {
			if a.unit.Salt == "" || !a.sawChange(c) {
				continue
			}
			if c.Fingerprint.HoldsSecret {
				keys = append(keys, slowKey{c.Unit, ofSecrets, a.unit.Salt})
			}
			if a.unit.Digest == c.Unit.Digest && a.bothHaveSource(c.Unit) {
				keys = append(keys, slowKey{c.Unit, ofSource, a.unit.Salt})
			}
		}
	}
	return keys
}

func (r *Review) worth(a approval, c *report.Change) Status {
	switch {
	case !a.sawChange(c):
		return Stale
	case c.Fingerprint.HoldsSecret && (a.unit.Secrets == "" || a.unit.Secrets != r.slow.secrets(c.Unit, a.unit.Salt)):
		return Stale
	case a.unit.Digest != c.Unit.Digest:
		return Carried
	case a.bothHaveSource(c.Unit) && a.unit.Source != r.slow.source(c.Unit, a.unit.Salt):
		return Carried
	}
	return Approved
}

func (a approval) sawChange(c *report.Change) bool { return a.stamp.Fingerprint == c.Fingerprint.Sum }

func (a approval) bothHaveSource(unit *report.Unit) bool {
	return a.unit.Source != "" && unit.SourceHash != ""
}

func (e *entry) bestStatus() Status {
	switch {
	case !e.change.NeedsDecision:
		return None
	case len(e.place.rejections) > 0:
		return Rejected
	}
	for _, status := range []Status{Approved, Carried, Stale} {
		if slices.ContainsFunc(e.approvals, func(a approval) bool { return a.status == status }) {
			return status
		}
	}
	return Pending
}

// Differences names what differs between a stale change and its latest
// approval: top-level attributes, and other parts in brackets, such as
// "(provisioners)".
func (r *Review) Differences(c *report.Change) []string {
	if r.Status(c) != Stale {
		return nil
	}
	approvals := r.index.byChange[c].approvals
	latest := approvals[len(approvals)-1]
	if latest.sawChange(c) {
		return []string{"(a secret of the plan)"}
	}
	differing := map[string]string{}
	_ = json.Unmarshal(latest.stamp.Parts, &differing) // Without them, every part differs.
	for _, part := range c.Fingerprint.Parts {
		if name := validText(part.Name); differing[name] == hex.EncodeToString(part.Sum[:]) {
			delete(differing, name)
		} else {
			differing[name] = ""
		}
	}
	if len(differing) == 0 {
		return []string{"(fingerprint)"}
	}
	return slices.Sorted(maps.Keys(differing))
}
