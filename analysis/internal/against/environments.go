package against

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"planreview/analysis/internal/plan"
)

// vocabularyOf learns the two plans' words from what does not change.
func vocabularyOf(there, here []fact) *vocabulary {
	ours := make(map[string]plan.Text, len(here))
	for _, landmark := range here {
		ours[strings.ToLower(string(landmark.place))] = landmark.value
	}
	slices.SortStableFunc(there, func(a, b fact) int { return cmp.Compare(a.place, b.place) })
	v := newVocabulary()
	if isOneEnvironment(there, ours) {
		return v
	}
	var unpaired []fact
	for _, landmark := range there {
		if value, ok := ours[strings.ToLower(string(landmark.place))]; ok {
			v.learn(landmark.value, value)
		} else {
			unpaired = append(unpaired, landmark)
		}
	}
	v.learnKeys(unpaired, unmatched(here, there), ours)
	places := make([]string, len(unpaired))
	for i, landmark := range unpaired {
		places[i] = strings.ToLower(v.translate(string(landmark.place)))
	}
	for i, landmark := range unpaired {
		v.learn(landmark.value, ours[places[i]])
	}
	return v
}

// isOneEnvironment reports whether the plans are in one account, and nearly all of
// their objects have the same ids. Some may have been replaced in between.
func isOneEnvironment(there []fact, ours map[string]plan.Text) bool {
	var ids, same, differing int
	isNamedOtherwise := false
	for _, landmark := range there {
		value := ours[strings.ToLower(string(landmark.place))]
		isID := landmark.place.HasSuffix("\nid") || landmark.place.HasSuffix("\narn")
		if isID {
			ids++
		}
		switch {
		case value == "" || landmark.value == "":
		case landmark.place == "\naccount" && value != landmark.value:
			return false
		case landmark.place.HasPrefix("\n"):
			isNamedOtherwise = isNamedOtherwise || value != landmark.value
		case isID && value == landmark.value:
			same++
		case isID:
			differing++
		}
	}
	if ids == 0 {
		return !isNamedOtherwise
	}
	return same > differing && 2*same > ids && (!isNamedOtherwise || 10*differing <= same && 10*same >= 8*ids)
}

// learnKeys finds an environment's name that only its addresses tell: the word that
// is in most of those which we lack, and ours that makes most of them match.
func (v *vocabulary) learnKeys(unpaired, here []fact, ours map[string]plan.Text) {
	theirs, own := addressWords(unpaired), addressWords(here)
	there, word := commonestLacking(theirs, own), commonestLacking(own, theirs)
	if there == "" || word == "" || v.here[there] != nil {
		return
	}
	guess := newVocabulary()
	guess.add([]string{there}, []string{word})
	matched := map[string]bool{}
	for _, landmark := range unpaired {
		if place := strings.ToLower(guess.translate(string(landmark.place))); ours[place] != "" {
			address, _, _ := strings.Cut(place, "\n")
			matched[address] = true
		}
	}
	if len(matched) >= 2 && 2*len(matched) > theirs[there] {
		v.add([]string{there}, []string{word})
	}
}

// addressWords counts the addresses that have each word.
func addressWords(landmarks []fact) map[string]int {
	counts, seen := map[string]int{}, map[plan.Text]bool{}
	for _, landmark := range landmarks {
		if address, _, _ := landmark.place.Cut("\n"); !seen[address] {
			seen[address] = true
			for _, word := range slices.Compact(slices.Sorted(slices.Values(wordsOf(address.Lower())))) {
				counts[word]++
			}
		}
	}
	return counts
}

func commonestLacking(counts, other map[string]int) (commonest string) {
	for _, word := range slices.Sorted(maps.Keys(counts)) {
		if other[word] == 0 && isWordByte(word[0]) && counts[word] > counts[commonest] {
			commonest = word
		}
	}
	return commonest
}

// unmatched returns the landmarks at whose places others has none.
func unmatched(landmarks, others []fact) []fact {
	isTaken := make(map[plan.Text]bool, len(others))
	for _, landmark := range others {
		isTaken[landmark.place] = true
	}
	return slices.DeleteFunc(slices.Clone(landmarks), func(landmark fact) bool { return isTaken[landmark.place] })
}
