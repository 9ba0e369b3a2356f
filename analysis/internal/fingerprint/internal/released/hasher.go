package released

import (
	"slices"

	"planreview/analysis/internal/plan"
	"planreview/analysis/internal/prepared"
	"planreview/analysis/internal/secret"
	"planreview/analysis/report"
)

// Hasher holds the hashes of one plan.
type Hasher struct {
	plan     *plan.Plan
	secrets  *secret.Masker
	blocks   map[*plan.Block]*block
	settings []setting
	hasReads bool
	encoder  *encoder
	// drafts holds one for each prepared change.
	drafts []draft
	// seal sets the rest.
	unit       string
	hasSecrets bool
	allSecrets func() []byte
}

// draft is what take leaves for seal.
type draft struct {
	sum  sum
	held held
	// shortSecrets holds the secrets that are too short to be found elsewhere.
	shortSecrets []string
	blindSpots
}

// Take sets the released hashes of p's unit and changes. Decoded is p without its source,
// and secrets is what [Collect] returns for that.
func Take(decoded *plan.Plan, secrets *secret.Masker, p *prepared.Plan) *Hasher {
	h := newHasher(decoded, secrets)
	scratch := new(plan.Scratch)
	for i := range p.Changes {
		scratch.Reset()
		h.take(p, i, scratch)
	}
	h.seal(p)
	hashSource(p)
	return h
}

// newHasher reads what fingerprints cover of the configuration.
func newHasher(p *plan.Plan, secrets *secret.Masker) *Hasher {
	h := &Hasher{plan: p, secrets: secrets, blocks: map[*plan.Block]*block{}}
	e := &encoder{secrets: secrets}
	h.encoder = e
	for _, entry := range p.Resources {
		h.hasReads = h.hasReads || isRead(entry)
		if b := p.Block(entry.Address); b != nil && h.blocks[b] == nil {
			h.blocks[b] = e.block(p, b)
		}
	}
	h.readSettings(e)
	h.drafts = make([]draft, len(p.Resources)+len(p.Invocations)+len(p.Outputs)+len(p.Drift))
	return h
}

// take hashes what p's change at index i shows by itself.
func (h *Hasher) take(p *prepared.Plan, i int, scratch *plan.Scratch) {
	c := p.Changes[i]
	if c.Shown.Subject == report.Drift {
		return
	}
	before, after := h.secrets.ValuesIn(scratch, c.Entry)
	h.drafts[i] = h.encoder.entry(c.Entry, h.blockOf(c), before, after)
	c.Shown.Released.Parts = slices.Clone(h.encoder.parts)
}

// neededDecision reports whether the release asked for a decision on a change.
func neededDecision(p *prepared.Plan, c *prepared.Change) bool {
	subject := c.Shown.Subject
	return subject == report.Resource && c.Shown.Action != report.Read || subject == report.Invocation ||
		subject == report.Output && len(p.Planned()) == 0
}

// blockOf returns an empty block for what has none.
func (h *Hasher) blockOf(c *prepared.Change) *block {
	if b := h.blocks[h.plan.Block(c.Entry.Address)]; b != nil && c.Shown.Subject == report.Resource {
		return b
	}
	return &block{}
}
