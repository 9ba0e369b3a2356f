package input

import (
	"regexp"
	"strings"
)

// branch is a line of the tree in which Terragrunt 1.1 lists its units.
var branch = regexp.MustCompile(`^[│\s]*[├╰└]── (.+)$`)

// readTree takes in the units of that tree. A unit that depends on several stands
// under each.
func (l *log) readTree(text string) {
	switch {
	case strings.Contains(text, "The following units will be run"):
		l.inTree = true
	case !l.inTree, text == ".", text == "":
	default:
		found := branch.FindStringSubmatch(text)
		if l.inTree = found != nil; l.inTree {
			l.units[found[1]] = true
		}
	}
}
