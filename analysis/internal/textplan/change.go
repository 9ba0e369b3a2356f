package textplan

import (
	"cmp"
	"runtime"
	"slices"
	"strings"

	tfjson "github.com/hashicorp/terraform-json"

	"planreview/analysis/internal/parallel"
	"planreview/analysis/internal/plan"
)

// mostRemarks bounds the search for a block below a comment.
const mostRemarks = 32

// change is what a header and its block say, whatever plan they belong to.
type change struct {
	entry   *plan.Change
	isDrift bool
	flaws   flaws
	// end is the index of the line after it.
	end int
}

// readChange reads the change that starts on the next line, or returns nil. A header
// is enough to count as one. So is a block, unless it may be a diff of code.
func (c *cursor) readChange(isInPlan bool) *change {
	first, start := c.peek(), c.at
	h, hasHeader := parseHeader(first.text)
	m, isKnown := h.meaning()
	var remarks []string
	if hasHeader {
		c.at++
		remarks = c.readRemarks()
	}
	o, hasBlock := parseOpening(c.peek().text)
	isPlanned := hasBlock && (hasHeader || isInPlan || c.isPlanDiff(o))
	isAction := isPlanned && o.keyword == "action"
	if isChange := isAction || hasHeader && isKnown || isPlanned && o.symbol != ""; !isChange {
		c.at = start
		return nil
	}
	h.address = cmp.Or(h.address, o.resource)
	entry := h.entry(m, remarks)
	found := &change{entry: entry, isDrift: m.isDrift}
	switch {
	case isAction:
		entry.Actions = tfjson.Actions{plan.ActionInvoke}
		entry.Type, _, _ = strings.Cut(strings.TrimPrefix(o.resource, "action."), ".")
	case !hasBlock:
		found.flaws.add("The block of %s is missing after line %d.", entry.Address.Text, first.number)
		entry.SetPrinted(&plan.Value{}, &plan.Value{})
	case !takeSymbol(entry, h, o) || !isKnown:
		found.flaws.add("The header of %s on line %d is missing, or does not fit its block.", entry.Address.Text, first.number)
	}
	if hasBlock {
		found.flaws = append(found.flaws, c.readBlock(entry, o)...)
	}
	found.end = c.at
	return found
}

// isPlanDiff reports whether the block on the next line has what no diff of code has.
func (c *cursor) isPlanDiff(o opening) bool {
	if o.symbol != "+" && o.symbol != "-" {
		return o.symbol != ""
	}
	return slices.ContainsFunc(c.lines[c.at:min(c.at+mostRemarks, len(c.lines))], func(l line) bool {
		return strings.HasSuffix(l.text, " (known after apply)") || strings.HasSuffix(l.text, " -> null")
	})
}

// leastShare is how many lines are worth a core of their own.
const leastShare = 10_000

// readAhead reads the changes among the lines on all cores, and returns each at the
// index of its first line. A share that starts inside a block may find a change that
// is none, which the reader of the whole then passes over with that block.
func readAhead(lines []line) []*change {
	changes := make([]*change, len(lines))
	share := max(leastShare, len(lines)/runtime.GOMAXPROCS(0)+1)
	parallel.Each((len(lines)+share-1)/share, func(i int) {
		for c := (cursor{lines: lines, at: i * share}); c.at < min((i+1)*share, len(lines)); {
			at := c.at
			if changes[at] = c.readChange(false); changes[at] == nil {
				c.at++
			}
		}
	})
	return changes
}

func (c *cursor) readRemarks() (remarks []string) {
	for ; len(remarks) < mostRemarks; c.at++ {
		// Some logs have an empty line after each of Terraform's.
		for c.at < len(c.lines) && !c.peek().isText() {
			c.at++
		}
		text := strings.TrimSpace(c.peek().text)
		isRemark := strings.HasPrefix(text, "# ") || strings.HasPrefix(text, "(because ")
		if _, isHeader := parseHeader(text); isHeader || !isRemark {
			break
		}
		remarks = append(remarks, trimIndent(strings.TrimPrefix(text, "# ")))
	}
	return remarks
}

// takeSymbol gives an entry the actions of its block, and reports whether the
// header agrees. If it does not, a destroy on either line stands.
func takeSymbol(entry *plan.Change, h header, o opening) bool {
	stated, shown := entry.Actions, actionsOf(o.symbol)
	switch {
	case strings.HasSuffix(h.phrase, "the existing object will not be destroyed"):
		entry.Actions = actionsOf("+/.")
		return true
	case shown == nil && stated.NoOp():
		entry.Actions = tfjson.Actions{"unknown"}
		return false
	case shown == nil:
		return false
	}
	entry.Actions = shown
	fits := slices.Equal(stated, shown) || stated.Replace() && entry.Replaces() || h.phrase == wasDeferred
	if !fits && (shown.NoOp() || slices.Contains(stated, tfjson.ActionDelete)) {
		entry.Actions = stated
	}
	return fits && entry.Address.Resource == o.resource
}

// readBlock reads the values of an entry.
func (c *cursor) readBlock(entry *plan.Change, o opening) flaws {
	c.at++
	b := newBody(c, entry.Address.Text, o.column)
	sign := byte(edited)
	switch actions := entry.Actions; {
	case actions.Create(), actions.Read(), entry.Does(plan.ActionInvoke):
		sign = added
	case actions.Delete(), actions.Forget():
		sign = removed
	}
	values := b.block(sign, o.rest, true)
	if entry.Does(plan.ActionInvoke) {
		values.new = *cmp.Or(values.new.Get("config").At(plan.Path{plan.Index(0)}), &values.new)
	}
	// The header of a plain import leaves out the id that was asked for.
	if entry.Importing != nil && entry.Importing.Len() == 0 && values.new.Get("id").Is(plan.String) && !values.new.Get("id").Sensitive {
		entry.Importing = new(object(*values.new.Get("id")))
	}
	entry.ReplacePaths = b.triggers
	// Terraform leaves the mark off this attribute where it holds a tuple.
	const unmarked = "triggers_replace"
	if entry.Type == "terraform_data" && entry.Replaces() && b.triggers == nil && !values.old.Get(unmarked).Equal(values.new.Get(unmarked)) &&
		entry.Reason != tfjson.ActionReasonReplaceBecauseTainted {
		entry.ReplacePaths = []plan.Path{{plan.Attr(unmarked)}}
	}
	entry.SetPrinted(&values.old, &values.new)
	return b.flaws()
}
