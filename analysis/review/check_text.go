package review

// flawedTexts returns a blocker for each plan whose text was cut or edited.
func (r *Review) flawedTexts() []Blocker {
	var blockers []Blocker
	for _, unit := range r.report.Units {
		if unit.IsFlawed() {
			blockers = append(blockers, Blocker{
				Text:   "The text of the " + planName(unit) + " is cut or edited, so changes may be missing",
				Advice: unit.Flaws[0] + " No decision clears this. Review the plan's whole output, or its JSON.",
			})
		}
	}
	return blockers
}
