package cause

import (
	"iter"
	"slices"

	"planreview/analysis/internal/plan"
	"planreview/analysis/report"
)

// byEveryUser unites the edits that are computed from one local or module
// argument. They need not look alike: that every block that uses the value
// changes, and just where it uses it, shows that the value is new.
func (s *Search) byEveryUser() {
	for _, found := range s.changedInputs(s.rooted(report.CauseEdit, report.CauseAdded, report.CauseRemoved)) {
		first := found.edits[0]
		if !slices.ContainsFunc(found.edits, func(e *edit) bool { return e.root() != first.root() }) {
			continue
		}
		for _, e := range found.edits {
			unite(first.root(), e.root())
			e.retell("every user", "is computed from "+found.ref+", whose users all change")
		}
		first.root().computedFrom = found.ref
	}
}

// input is a variable or a local in one module instance.
type input struct{ module, ref string }

// changedInput is an input with the edits that draw on nothing else.
type changedInput struct {
	input
	edits []*edit
}

// changedInputs returns the inputs that two or more arguments draw on alone, and
// whose users all change.
func (s *Search) changedInputs(edits iter.Seq[*edit]) []changedInput {
	var found []changedInput
	position := map[input]int{}
	for e := range edits {
		ref := e.soleInput()
		if ref == "" {
			continue
		}
		in := input{string(e.node.address().Module), ref}
		if _, ok := position[in]; !ok {
			position[in], found = len(found), append(found, changedInput{input: in})
		}
		found[position[in]].edits = append(found[position[in]].edits, e)
	}
	return slices.DeleteFunc(found, func(c changedInput) bool {
		first := c.edits[0]
		isInSeveralPlaces := slices.ContainsFunc(c.edits, func(e *edit) bool { return e.use() != first.use() })
		hasEditedValue := slices.ContainsFunc(c.edits, func(e *edit) bool { return e.form == known })
		return !isInSeveralPlaces || !hasEditedValue || !s.allUsersChange(first.node, c.ref) || keepCommonToken(c.edits)
	})
}

// keepCommonToken reports whether the edited arguments all hold some token both
// before and after. That may well be the input's value, which then stays.
func keepCommonToken(edits []*edit) bool {
	var common []string
	compared := map[use]bool{}
	for _, e := range edits {
		if e.form != known || compared[e.use()] || len(compared) == candidatesTried {
			continue
		}
		old, planned := e.surroundings()
		if len(compared) == 0 {
			common = firstOf(slices.Collect(tokens(joined(old))), editsTried)
		}
		compared[e.use()] = true
		common = slices.DeleteFunc(common, func(token string) bool { return !holds(old, token) || !holds(planned, token) })
	}
	return len(compared) > 1 && len(common) > 0
}

// surroundings returns the old and new scalars of all that e's expression sets.
func (e *edit) surroundings() (old, planned []string) {
	if _, areOwn := e.references(); areOwn {
		return e.old, e.new
	}
	return texts(e.node.Entry.Before().Get(e.attribute())), texts(e.node.Entry.After().Get(e.attribute()))
}

// soleInput returns the one variable or local that e's value or count is computed
// from, or "". An edit that adds to a collection, or takes from it, has none.
func (e *edit) soleInput() string {
	replacesOneValue := e.form == known && !e.doubtful && len(e.old) == 1 && len(e.new) == 1 && !isDocument(e)
	if !replacesOneValue && e.form != whole {
		return ""
	}
	refs, areOwn := e.references()
	sole, mentions := "", 0
	for _, ref := range refs {
		switch {
		case ref.Kind == plan.CountRef || ref.Kind == plan.EachRef && ref.Name == "key":
		case !isNamedValue(ref) || sole != "" && ref.Text != sole:
			return ""
		default:
			sole = ref.Text
			mentions++
		}
	}
	if sole == "" || !areOwn && (len(e.siblings()) > mentions || e.isElement()) {
		return ""
	}
	return sole
}

// allUsersChange reports whether each block that mentions ref in n's module
// instance changes there. What drives a for_each is a collection, and never does:
// its entries change for reasons of their own.
func (s *Search) allUsersChange(n *node, ref string) bool {
	return !slices.ContainsFunc(s.mentionsIn(n.Block.Module)[ref], func(u use) bool {
		changing := s.instances(n, s.nearest(n, u.block))
		changing = firstOf(changing, candidatesTried)
		return u.attribute == "for_each" || !slices.ContainsFunc(changing, func(user *node) bool { return user.changesAt(u.attribute) })
	})
}

func (n *node) changesAt(attribute string) bool {
	return n.does(report.Create) || n.does(report.Delete) ||
		slices.ContainsFunc(n.edits, func(e *edit) bool { return e.attribute() == attribute })
}

// mentionsIn lists the arguments of a module's existing blocks by the variables
// and locals that they mention.
func (s *Search) mentionsIn(module *plan.Module) map[string][]use {
	if s.mentions[module] != nil {
		return s.mentions[module]
	}
	mentions := map[string][]use{}
	for _, block := range module.Blocks {
		note := func(attribute string, expr *plan.Expr) {
			if expr == nil || s.state.count[block] == 0 {
				return
			}
			for _, ref := range expr.Refs {
				if isNamedValue(ref) {
					mentions[ref.Text] = append(mentions[ref.Text], use{block, attribute})
				}
			}
		}
		for name, expr := range block.Arguments {
			note(name, expr)
		}
		note("count", block.Count)
		note("for_each", block.ForEach)
	}
	s.mentions[module] = mentions
	return mentions
}
