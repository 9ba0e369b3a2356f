package cause

import (
	"slices"

	"planreview/analysis/report"
)

// deletedIndex finds deleted objects by the values that identified them.
type deletedIndex map[string][]identity

type identity struct {
	node *node
	oldValue
}

func (s *Search) indexDeleted() deletedIndex {
	index := deletedIndex{}
	for _, n := range s.nodes {
		if !n.does(report.Delete) || n.Entry.Deposed != "" {
			continue
		}
		for value := range n.Entry.Before().All() {
			identifies := value.Key == "id" || value.Key == "arn" || value.Key == "name" || value.Key == "self_link"
			if !identifies || !isDistinctive(string(value.Text)) {
				continue
			}
			for token := range tokens(string(value.Text)) {
				if isDistinctive(token) && len(index[token]) <= candidatesTried {
					index[token] = append(index[token], identity{n, oldValue{value.Key, string(value.Text)}})
				}
			}
		}
	}
	return index
}

// heldIn returns the deleted objects, other than n, that texts name. A mere
// word counts only where the state records the dependency.
func (index deletedIndex) heldIn(n *node, texts []string) []identity {
	var found []identity
	if len(index) == 0 {
		return nil
	}
	for _, text := range texts {
		for token := range tokens(text) {
			if len(index[token]) > candidatesTried {
				continue
			}
			for _, id := range index[token] {
				if id.node == n || slices.Contains(found, id) || !holds(texts, id.text) {
					continue
				}
				if id.attribute != "name" && isIdentifying(id.text) || slices.Contains(n.dependsOn, id.node.address().Block()) {
					found = append(found, id)
				}
			}
		}
	}
	return found
}

// explainLoss links an edit to the deleted object that it stops naming.
func (index deletedIndex) explainLoss(e *edit) {
	for _, id := range index.heldIn(e.node, e.old) {
		if e.loses(id.text) {
			e.links = append(e.links, link{
				from: id.node, attribute: id.attribute, evidence: "old value", confidence: report.Likely,
				text: e.attribute() + " drops the " + id.attribute + " of " + e.node.name(id.node) + ", which is destroyed",
			})
			return
		}
	}
}
