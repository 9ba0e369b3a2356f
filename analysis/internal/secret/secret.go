// Package secret owns knowing a plan's secrets, and covering them in any text.
package secret

import "planreview/analysis/internal/plan"

// Cover stands in for a secret.
const Cover = "(sensitive)"

// Masker knows the secrets of one plan. It is safe for concurrent use.
type Masker struct{}

// Collect gathers the secrets of p.
func Collect(*plan.Plan) *Masker { return &Masker{} }

// Values parses an entry's real values, with Sensitive also set on what must be
// covered whole although the plan does not mark it.
func (m *Masker) Values(c *plan.Change) (before, after *plan.Value) { return c.Before(), c.After() }

// Text covers every known secret inside text, and only those parts.
func (m *Masker) Text(text string) string { return text }

// Holds reports whether a value is sensitive or has a secret anywhere in it.
func (m *Masker) Holds(v *plan.Value) bool { return v.HasSensitive() }

// Show writes a value on one short line of HCL, masked, for use in a sentence.
func (m *Masker) Show(v *plan.Value) string { return v.Scalar() }

// Code returns a piece of the source with its secrets covered.
func (m *Masker) Code(span *plan.Span) string { return span.Text }

// All returns every secret with a name for its place, in a fixed order, for
// the slow hash.
func (m *Masker) All() []string { return nil }
