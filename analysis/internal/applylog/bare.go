package applylog

// Bare returns a line of a log without its colours and what was put in front of
// it, and the Terragrunt unit that printed it. isTerragrunts marks a message of
// Terragrunt's own.
func Bare(text string) (rest, unit string, isTerragrunts bool) {
	l := bare(text)
	return l.text, l.unit, l.isTerragrunts
}
