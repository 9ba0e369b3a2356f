package report

import "slices"

// TextLimits says what a review of a plan's text leaves out.
const TextLimits = "Read from text, which hides references, secrets and most unchanged values."

// IsFlawed reports whether the unit's text was cut or edited. It then never
// passes the gate.
func (u *Unit) IsFlawed() bool { return len(u.Flaws) > 0 }

// HasText reports whether any plan was read from its text.
func (r *Report) HasText() bool {
	return slices.ContainsFunc(r.Units, func(u *Unit) bool { return u.FromText })
}

func (r *Report) flawedUnits() (n int) {
	for _, unit := range r.Units {
		if unit.IsFlawed() {
			n++
		}
	}
	return n
}
