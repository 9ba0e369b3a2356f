package effect

import (
	"cmp"
	"slices"
	"strings"
	"time"

	tfjson "github.com/hashicorp/terraform-json"

	"planreview/analysis/internal/plan"
)

// addAction describes all of an entry but its values.
func (s *Scratch) addAction(entry *plan.Change) {
	actions := ""
	for _, action := range entry.Actions {
		actions += " " + string(action)
	}
	s.addText(Action, "actions", "["+strings.TrimPrefix(actions, " ")+"]")
	s.addText(Action, "reason", string(entry.Reason))
	s.addText(Action, "deferred", entry.DeferredReason)
	paths := slices.Clone(entry.ReplacePaths)
	slices.SortFunc(paths, func(a, b plan.Path) int { return cmp.Compare(a.String(), b.String()) })
	for _, path := range paths {
		s.add(Fact{Kind: Action, Name: "forces replacement", Place: path})
	}
	s.addText(Identity, "address", entry.Address.Text)
	s.addText(Identity, "deposed", entry.Deposed)
	s.addText(Identity, "moved from", entry.PreviousAddress)
	if entry.Importing != nil {
		s.add(Fact{Kind: Identity, Name: "imported as", New: entry.Importing})
	}
	s.addText(Provider, "name", entry.Provider)
}

// valueWalk gathers the facts about an entry's values.
type valueWalk struct {
	into *Scratch
	path plan.Path
	// isNew is set where all the planned values go into a new object.
	isNew bool
}

func (s *Scratch) addValues(entry *plan.Change, arguments *plan.Expr, before, after *plan.Value) {
	w := valueWalk{into: s, isNew: entry.Does(tfjson.ActionCreate)}
	isDestroyed := entry.Does(tfjson.ActionDelete)
	for attribute := range before.All() {
		w.path = append(w.path[:0], plan.Attr(attribute.Key))
		switch {
		case identifies(attribute.Key) && attribute.Scalar() != "":
			w.add(Identity, attribute, nil)
		case isDestroyed:
			w.destroyed(attribute, !w.isNew)
		}
	}
	switch w.path = nil; {
	case after.Is(plan.Object) && (before.Is(plan.Object) || before.Is(plan.Null)):
		w.members(before, after, arguments)
	case !after.Is(plan.Null), !before.Is(plan.Object) && !before.Is(plan.Null):
		w.add(Edit, before, after)
	}
}

func identifies(attribute string) bool {
	return slices.Contains([]string{"id", "arn", "self_link", "name"}, attribute)
}

func (w *valueWalk) add(kind Kind, old, planned *plan.Value) {
	w.into.add(Fact{Kind: kind, Place: w.path, Old: old, New: planned})
}

// members compares two objects. Set is the expression that may set them, or nil.
func (w *valueWalk) members(old, planned *plan.Value, set *plan.Expr) {
	for a, b := range plan.Members(old, planned) {
		// Providers add null attributes freely, while a map's key counts whatever it holds.
		if a.Is(plan.Null) && b.Is(plan.Null) && (len(w.path) == 0 || a != nil && b != nil) {
			continue
		}
		key := cmp.Or(a, b).Key
		w.path = append(w.path, plan.Attr(key))
		w.compare(a, b, setting(set, key))
		w.path = w.path[:len(w.path)-1]
	}
}

func (w *valueWalk) compare(old, planned *plan.Value, set *plan.Expr) {
	// Even the keys of a sensitive map are secret, so it is one fact.
	isOpen := old != nil && planned != nil && old.Kind == planned.Kind && !old.Sensitive && !planned.Sensitive
	switch {
	case planned.Is(plan.Unknown) && set == nil && (w.isNew || movesByItself(w.name(), old)):
		w.add(Edit, nil, planned)
	case isOpen && planned.Kind == plan.Object && old.Len()+planned.Len() > 0:
		w.members(old, planned, set)
	case isOpen && planned.Kind == plan.List && old.Len() == planned.Len() && old.Len() > 0:
		for i := range planned.Items {
			w.path = append(w.path, plan.Index(i))
			w.compare(&old.Items[i], &planned.Items[i], set)
			w.path = w.path[:len(w.path)-1]
		}
	case (old == nil) != (planned == nil) || !old.Equal(planned) || old.HasSensitive() != planned.HasSensitive():
		w.add(Edit, old, planned)
	case w.isNew || set != nil && !planned.HasSensitive() && !NamesCredential(w.name()):
		w.add(Kept, nil, planned)
	}
}

// name returns the last name in the path.
func (w *valueWalk) name() string {
	for _, step := range slices.Backward(w.path) {
		if !step.IsIndex {
			return step.Key
		}
	}
	return ""
}

// setting returns the expression that may set a member of what expr sets, or nil. Any
// block of a list may be the one, since a set's order is not the configuration's.
func setting(expr *plan.Expr, key string) *plan.Expr {
	switch {
	case expr == nil || !isBlocks(expr):
		return expr
	case expr.Fields[key] != nil:
		return expr.Fields[key]
	}
	for _, block := range expr.Items {
		if inner := setting(block, key); inner != nil {
			return inner
		}
	}
	return nil
}

// isBlocks tells nested blocks from an attribute, whose expression sets all inside it.
func isBlocks(expr *plan.Expr) bool {
	return expr.Syntax == nil && (expr.Items != nil || expr.Fields != nil)
}

// destroyed describes a part of an object that is destroyed: all that it holds, or only
// what decides the loss.
func (w *valueWalk) destroyed(old *plan.Value, holds bool) {
	switch name := w.name(); {
	case old.Is(plan.Null), movesByItself(name, old):
	case old.Len() > 0 && !old.Sensitive:
		for i := range old.Items {
			step := plan.Attr(old.Items[i].Key)
			if old.Kind == plan.List {
				step = plan.Index(i)
			}
			w.path = append(w.path, step)
			w.destroyed(&old.Items[i], holds)
			w.path = w.path[:len(w.path)-1]
		}
	case decidesLoss(name):
		w.add(Loss, old, nil)
	case holds:
		w.add(Held, old, nil)
	}
}

func decidesLoss(name string) bool {
	return hasAny(name, "delet", "destroy", "termination", "protection", "final_", "retain", "retention", "recover", "purge",
		"preserve", "reclaim", "keep_", "force_", "drop_")
}

// movesByItself reports whether a value is a time, a counter or a state that the cloud
// moves on between two plans.
func movesByItself(name string, v *plan.Value) bool {
	if text := string(v.Scalar()); len(text) >= len(time.DateTime) && text[4] == '-' && text[10] == 'T' {
		if _, err := time.Parse(time.RFC3339, text); err == nil {
			return true
		}
	}
	isMoving := strings.HasPrefix(name, "last_") || strings.HasPrefix(name, "latest_") || strings.HasPrefix(name, "current_")
	for _, ending := range [...]string{"etag", "resource_version", "generation", "status", "bytes", "num_rows", "item_count", "used"} {
		before, hasEnding := strings.CutSuffix(name, ending)
		isMoving = isMoving || hasEnding && (before == "" || strings.HasSuffix(before, "_"))
	}
	return isMoving && !decidesLoss(name)
}
