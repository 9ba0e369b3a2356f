package cause

import (
	"regexp"
	"slices"
	"strings"

	"planreview/analysis/internal/plan"
)

// rendering is how a read's known arguments differ from what it rendered before.
type rendering struct {
	// isComparable is false where the old value shows too little of the arguments
	// to be their rendering, as when it is a checksum.
	isComparable   bool
	argument       string
	added, removed []*plan.Value
	matched        int
}

func compareRendering(arguments, old *plan.Value) rendering {
	var found rendering
	oldTexts := opened(old)
	document := old.EmbeddedJSON()
	template := arguments.Get("template").Scalar()
	for argument := range arguments.All() {
		start := len(found.added) + len(found.removed)
		if blocks := blocksIn(document); len(blocks) > 0 && argument.Len() > 0 && argument.Items[0].Kind == plan.Object {
			found.compareBlocks(argument, blocks, arguments)
		} else {
			found.compareTexts(argument, oldTexts, string(template))
		}
		if found.argument == "" && len(found.added)+len(found.removed) > start {
			found.argument = argument.Key
		}
	}
	isConditional := strings.Contains(string(template), "%{") && len(found.added) > 0
	found.isComparable = found.matched > 0 && (document != nil || found.matched >= len(found.added)) && !isConditional
	return found
}

// interpolation matches what a template fills in.
var interpolation = regexp.MustCompile(`[$%]\{[^}]*\}`)

// compareTexts looks for each line of an argument in the old value.
func (r *rendering) compareTexts(argument *plan.Value, old []string, template string) {
	for scalar := range argument.Scalars() {
		isUnusedVariable := template != "" && scalar != argument && !holds([]string{template}, scalar.Key)
		if scalar.Kind != plan.String || isUnusedVariable {
			continue
		}
		pieces := texts(scalar.EmbeddedJSON())
		if pieces == nil {
			pieces = strings.Split(interpolation.ReplaceAllString(string(scalar.Text), "\n"), "\n")
		}
		for _, piece := range pieces {
			piece = strings.TrimSpace(piece)
			switch {
			case len(piece) < 2:
			case slices.ContainsFunc(old, func(text string) bool { return strings.Contains(text, piece) }):
				r.matched++
			default:
				r.added = append(r.added, &plan.Value{Kind: plan.String, Text: plan.Text(piece), Sensitive: scalar.Sensitive})
			}
		}
	}
}

// blocksIn returns the objects of a document's first list, such as a policy's
// statements.
func blocksIn(document *plan.Value) []*plan.Value {
	for member := range document.All() {
		if member.Len() > 0 && member.Kind == plan.List && member.Items[0].Kind == plan.Object {
			return slices.Collect(member.All())
		}
	}
	return nil
}

// compareBlocks compares each nested block with the old object most like it, so
// that a permission that another statement had still counts as new.
func (r *rendering) compareBlocks(argument *plan.Value, old []*plan.Value, arguments *plan.Value) {
	old = slices.Clone(old)
	for block := range argument.All() {
		own := wordsIn(block)
		best, bestShared := -1, 0
		for i, candidate := range firstOf(old, 4*partnersTried) {
			if shared := len(own) - len(missingFrom(own, candidate)); shared > bestShared {
				best, bestShared = i, shared
			}
		}
		r.matched += bestShared
		if best < 0 {
			r.added = append(r.added, own...)
			continue
		}
		r.compareBlock(block, old[best])
		old = slices.Delete(old, best, best+1)
	}
	// What is left may come from another argument, such as a merged document.
	for other := range arguments.All() {
		if other != argument && other.Kind == plan.List && other.HasUnknown() {
			return
		}
	}
	for _, left := range old {
		r.removed = append(r.removed, missingFrom(wordsIn(left), &plan.Value{Kind: plan.List, Items: documentsIn(arguments, argument)})...)
	}
}

// compareBlock compares a block with the object that it was rendered as. An old
// word that is missing is gone, unless an unknown argument may bring it back.
func (r *rendering) compareBlock(block, old *plan.Value) {
	r.added = append(r.added, withKeys(missingFrom(wordsIn(block), old))...)
	arguments, members := byPlainName(block), byPlainName(old)
	for member := range old.All() {
		argument := arguments[plainName(member.Key)]
		if !argument.HasUnknown() {
			r.removed = append(r.removed, withKeys(missingFrom(wordsIn(member), block))...)
		}
		if isNegation(member.Key) && argument == nil {
			r.removed = append(r.removed, &plan.Value{Kind: plan.String, Text: plan.Text(member.Key)})
		}
	}
	for argument := range block.All() {
		if name := plainName(argument.Key); isNegation(argument.Key) && arguments[name] != nil && members[name] == nil {
			r.added = append(r.added, &plan.Value{Kind: plan.String, Text: plan.Text(argument.Key)})
		}
	}
}

// plainName is the same for the argument not_actions and the member NotAction.
func plainName(key string) string {
	return strings.TrimSuffix(strings.ToLower(strings.ReplaceAll(key, "_", "")), "s")
}

// byPlainName returns the members of an object that are set.
func byPlainName(object *plan.Value) map[string]*plan.Value {
	members := map[string]*plan.Value{}
	for member := range object.All() {
		if !member.IsZero() || member.HasUnknown() {
			members[plainName(member.Key)] = member
		}
	}
	return members
}

// isNegation reports whether a key turns the meaning of its words around.
func isNegation(key string) bool {
	return slices.Contains([]string{"notaction", "notresource", "notprincipal"}, plainName(key))
}

// withKeys puts its key before each word that says little alone, such as "true".
func withKeys(words []*plan.Value) []*plan.Value {
	for i, word := range words {
		if word.Key != "" && !word.Sensitive && !isDistinctive(string(word.Text)) {
			words[i] = &plan.Value{Kind: plan.String, Text: plan.Text(word.Key + " = " + string(word.Text))}
		}
	}
	return words
}

func documentsIn(arguments, except *plan.Value) []plan.Value {
	var documents []plan.Value
	for argument := range arguments.All() {
		for scalar := range argument.Scalars() {
			if document := scalar.EmbeddedJSON(); document != nil && argument != except {
				documents = append(documents, *document)
			}
		}
	}
	return documents
}

// wordsIn returns a value's strings, less a policy's default effect.
func wordsIn(v *plan.Value) []*plan.Value {
	return slices.DeleteFunc(slices.Collect(v.Scalars()), func(scalar *plan.Value) bool {
		return scalar.Text == "" || scalar.Text == "Allow"
	})
}

// missingFrom returns the words that v has neither as a value nor as a key.
func missingFrom(words []*plan.Value, v *plan.Value) []*plan.Value {
	has := map[string]bool{}
	v.Any(func(item *plan.Value) bool {
		// A policy document writes its variables as &{...}.
		has[item.Key], has[strings.ReplaceAll(string(item.Text), "&{", "${")] = true, true
		return false
	})
	return slices.DeleteFunc(slices.Clone(words), func(word *plan.Value) bool { return has[strings.ReplaceAll(string(word.Text), "&{", "${")] })
}
