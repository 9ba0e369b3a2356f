package textplan

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"planreview/analysis/internal/plan"
)

// gathering collects the items of a list or an object, for both sides.
type gathering struct {
	body     *body
	kind     plan.Kind
	old, new []plan.Value
	// text holds a run of lines that cannot be parsed. They become one value, under
	// the first one's key, so that the masker sees a wrapped secret whole.
	text      []string
	textKey   string
	isOldText bool
}

// gather starts a collection whose opening bracket is followed by rest.
func (b *body) gather(kind plan.Kind, rest string) *gathering {
	g := &gathering{body: b, kind: kind}
	if rest = b.afterNotes(rest); rest != "" {
		g.keep(signed{sign: unsigned, rest: rest})
	}
	return g
}

var leadingName = regexp.MustCompile(`^"?([\w.-]+)"? *[:=]`)

// keep keeps a whole line as text. If it starts like a setting, the name is its
// key, which tells the masker whether it is a secret.
func (g *gathering) keep(item signed) {
	key := ""
	if match := leadingName.FindStringSubmatch(item.rest); match != nil {
		key = match[1]
	}
	if item.sign != unsigned {
		item.rest = string(item.sign) + " " + item.rest
	}
	g.add(key, g.body.asText(added, item.rest))
}

func (g *gathering) add(key string, values sides) {
	if !values.isText || key != "" {
		g.endText()
	}
	if values.isText {
		if g.text == nil {
			g.textKey, g.isOldText = cmp.Or(key, g.body.textKey()), values.hasOld
		}
		g.text = append(g.text, string(values.old.Text+values.new.Text))
		return
	}
	if values.hasOld {
		g.old = append(g.old, member(key, values.old))
	}
	if values.hasNew {
		g.new = append(g.new, member(key, values.new))
	}
}

func (g *gathering) endText() {
	if g.text != nil {
		values := both(stringValue(strings.Join(g.text, "\n")))
		values.hasOld, values.hasNew, g.text = g.isOldText, !g.isOldText, nil
		g.add(g.textKey, values)
	}
}

// countBlocks counts the new blocks of a type so far. Those of one type stand together.
func (g *gathering) countBlocks(name string) int {
	if n := len(g.new); n > 0 && g.new[n-1].Key == name {
		return g.new[n-1].Len()
	}
	return 0
}

// addBlock adds a nested block to the list, or the map, of its type.
func (g *gathering) addBlock(name string, step plan.Step, values sides) {
	g.endText()
	add := func(members []plan.Value, block plan.Value) []plan.Value {
		holder := list()
		if !step.IsIndex {
			holder, block.Key = object(), step.Key
		}
		if n := len(members); n == 0 || members[n-1].Key != name || members[n-1].Kind != holder.Kind {
			members = append(members, member(name, holder))
		}
		last := &members[len(members)-1]
		last.Items = append(last.Items, block)
		return members
	}
	if n := len(g.new); values.new.Kind == plan.Unknown && step.IsIndex && (n == 0 || g.new[n-1].Key != name) {
		g.new, values.hasNew = append(g.new, plan.Value{Key: name, Kind: plan.Unknown}), false
	}
	if n := len(g.new); values.hasNew && n > 0 && g.new[n-1].Key == name && g.new[n-1].Kind == plan.Unknown {
		// Beside known blocks, the unknown one was only an element.
		g.new[n-1] = member(name, list(plan.Value{Kind: plan.Unknown}))
	}
	if values.hasOld {
		g.old = add(g.old, values.old)
	}
	if values.hasNew {
		g.new = add(g.new, values.new)
	}
}

func (g *gathering) finish() sides {
	g.endText()
	if g.kind == plan.Object {
		g.sort(g.old)
		g.sort(g.new)
	}
	return sides{old: plan.Value{Kind: g.kind, Items: g.old}, new: plan.Value{Kind: g.kind, Items: g.new}, hasOld: true, hasNew: true}
}

// sort orders an object's members. A key that stands twice gets a number, since
// one of its values would otherwise be lost.
func (g *gathering) sort(members []plan.Value) {
	byKey := func(a, b plan.Value) int { return strings.Compare(a.Key, b.Key) }
	if !slices.IsSortedFunc(members, byKey) {
		slices.SortStableFunc(members, byKey)
	}
	for i := len(members) - 1; i > 0; i-- {
		if members[i].Key == members[i-1].Key {
			members[i].Key = strconv.Itoa(i) + " " + members[i].Key
			g.body.notParsed()
		}
	}
}
