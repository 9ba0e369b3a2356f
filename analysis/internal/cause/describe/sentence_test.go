package describe

import (
	"testing"

	"planreview/analysis/internal/cause/graph"
)

func TestEveryKindOfEvidenceHasWords(t *testing.T) {
	for kind, w := range wordings() {
		if graph.EvidenceKind(kind) != graph.NoEvidence && (w.label == "" || w.text == "") {
			t.Errorf("kind %d has no wording", kind)
		}
	}
}
