package graph

import (
	"slices"

	"planreview/analysis/internal/cause/match"
	"planreview/analysis/internal/plan"
	"planreview/analysis/internal/provider"
	"planreview/analysis/report"
)

// Identity is a value that named an object which is now deleted.
type Identity struct {
	Change *Change
	OldValue
}

// deletedIndex finds deleted objects by the values that named them.
type deletedIndex struct {
	textSet *match.TextSet
	owners  map[plan.Text][]Identity
}

func (v *View) indexDeleted() *deletedIndex {
	index := &deletedIndex{owners: map[plan.Text][]Identity{}}
	var texts []plan.Text
	for _, c := range v.Changes {
		if !c.Does(report.Delete) || c.Entry.Deposed != "" {
			continue
		}
		before := c.Entry.Before()
		for value := range before.All() {
			if provider.IsIdentifier(value.Key) && match.IsDistinctive(value.Text) {
				texts = append(texts, value.Text)
				index.owners[value.Text] = append(index.owners[value.Text], Identity{c, OldValue{value.Key, value.Text}})
			}
		}
	}
	index.textSet = match.NewTextSet(texts...)
	return index
}

// DeletedIn returns the deleted objects, other than c, that texts name. A mere
// word counts only where the state records the dependency.
func (v *View) DeletedIn(c *Change, texts []plan.Text) []Identity {
	if v.deleted == nil {
		v.deleted = v.indexDeleted()
	}
	if len(v.deleted.owners) == 0 {
		return nil
	}
	var found []Identity
	for _, text := range v.deleted.textSet.Within(texts) {
		owners := v.deleted.owners[text]
		if len(owners) > CandidatesTried {
			continue
		}
		for _, id := range owners {
			isTelling := id.Attribute != "name" && match.IsIdentifying(text) || slices.Contains(c.DependsOn(), id.Change.Address().Block())
			if id.Change != c && isTelling {
				found = append(found, id)
			}
		}
	}
	return found
}
