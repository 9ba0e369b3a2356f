package plan

// Step leads to the element of a list that the text names. A path's keys are
// masked when it is printed.
func (t Text) Step() Step { return Step{Key: string(t), IsIndex: true} }
