package cause

import (
	"slices"

	"planreview/analysis/report"
)

// linksByState finds what a local or a dynamic block hides: e held the old
// value of an attribute that is now unknown, and the state records the dependency.
func (s *Search) linksByState(e *edit, known []link) []link {
	if len(e.old) == 0 || e.doubtful {
		return nil
	}
	var links []link
	longest := 0
	for _, target := range s.dependencies(e.node) {
		for _, candidate := range s.candidates(e, target) {
			attribute, ok := candidate.heldBy(e, "")
			if !ok || slices.ContainsFunc(known, func(l link) bool { return l.from == candidate }) {
				continue
			}
			l := link{
				from: candidate, attribute: attribute, evidence: "old value", confidence: report.Likely,
				text: e.attribute() + " held the old " + attribute + " of " + e.node.name(candidate) + ", which it depends on",
			}
			// The longest match is the nearest: an ARN holds the id that it was made from.
			if length := candidate.oldLength(attribute); length > longest {
				longest, links = length, slices.Insert(links, 0, l)
			} else {
				links = append(links, l)
			}
		}
	}
	return links
}

func (n *node) oldLength(attribute string) int {
	return len(n.unknowns[slices.IndexFunc(n.unknowns, func(old oldValue) bool { return old.attribute == attribute })].text)
}

// linksToReads finds the deferred reads behind a local. They have no old value
// to go by, so they must be among the nearest dependencies that change.
func (s *Search) linksToReads(e *edit) []link {
	n := e.node
	mayBeComputed := n.does(report.Replace) && len(n.Entry.ReplacePaths) > 0 && !e.forcesReplacement()
	if n.does(report.Read) || len(e.old) == 0 || e.doubtful || mayBeComputed {
		return nil
	}
	var changing []*node
	for _, target := range s.dependencies(n) {
		changing = append(changing, preferSameKey(n, s.candidates(e, target), target.Shared)...)
	}
	reads := slices.DeleteFunc(nearestOf(changing), func(c *node) bool { return !c.does(report.Read) })
	var links []link
	for _, read := range reads {
		links = append(links, link{
			from: read, evidence: "state dependency", confidence: likelyIf(len(reads) == 1),
			text: e.attribute() + " is unknown, and it depends on " + n.name(read) + ", which is read only at apply",
		})
	}
	return links
}
