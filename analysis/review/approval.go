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
			saw := a.hashes(c.Unit)
			if saw.salt == "" || !a.sawChange(c) {
				continue
			}
			if c.Fingerprint.HoldsSecret {
				keys = append(keys, slowKey{saw.unit, ofSecrets, saw.salt})
			}
			if a.unit.Digest == c.Unit.Digest && saw.source != "" {
				keys = append(keys, slowKey{saw.unit, ofSource, saw.salt})
			}
		}
	}
	return keys
}

func (r *Review) worth(a approval, c *report.Change) Status {
	switch saw := a.hashes(c.Unit); {
	case !a.sawChange(c):
		return Stale
	case c.Fingerprint.HoldsSecret && (saw.secrets == "" || saw.secrets != r.slow.secrets(saw.unit, saw.salt)):
		return Stale
	case a.unit.Digest != c.Unit.Digest:
		return Carried
	case saw.source != "" && saw.source != r.slow.source(saw.unit, saw.salt):
		return Carried
	}
	return Approved
}

func (a approval) sawChange(c *report.Change) bool { return a.stamp.Fingerprint == c.Fingerprint.Sum }

// recordedHashes is what an approval remembers of a plan's secrets and source.
type recordedHashes struct {
	// unit is nil where the hashes are of all units together.
	unit          *report.Unit
	salt, secrets string
	// source is empty unless both runs have one.
	source string
}

func (a approval) hashes(unit *report.Unit) recordedHashes {
	saw := recordedHashes{unit, a.unit.Salt, a.unit.Secrets, a.unit.Source}
	if all := a.record.Together; a.unit.Pooled && all != nil && all.Salt != "" {
		saw = recordedHashes{nil, all.Salt, all.Secrets, all.Source}
	}
	if unit.SourceHash == "" {
		saw.source = ""
	}
	return saw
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
	if latest.sawChange(c) && latest.unit.Pooled {
		return []string{"(a secret of one of the plans)"}
	} else if latest.sawChange(c) {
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
