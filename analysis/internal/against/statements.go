package against

import (
	"slices"
	"strings"

	"planreview/analysis/internal/effect"
	"planreview/analysis/internal/plan"
	"planreview/analysis/internal/provider"
	"planreview/analysis/internal/secret"
	"planreview/analysis/report"
)

// statement is a fact of package effect, or one value inside it, in words.
type statement struct {
	// topic is the attribute, the provider or the provisioner, and place leads into it.
	topic, place, value plan.Text
	isSetting           bool
	// isSecret and isCode keep all but the topic from being shown. Code is masked by
	// where it stands, which a fact no longer tells.
	isSecret, isCode bool
	// doubt says why the value is not known, if it is not.
	doubt  doubt
	origin report.FactOrigin
}

// stays starts the value of a statement on a setting that the change leaves alone.
const stays = "stays"

// speller turns the facts of one change into statements.
type speller struct {
	secrets   *secret.Masker
	hasSource bool
	all       []statement
	seen      map[*effect.Fact]bool
	// isWritten holds the attributes whose unknown values come from the code.
	isWritten map[plan.Text]bool
}

// statementsOf also spells the computed values, unless those are nil.
func statementsOf(facts []*effect.Fact, computed *plan.Computed, secrets *secret.Masker, hasSource bool) []statement {
	s := speller{secrets: secrets, hasSource: hasSource, seen: map[*effect.Fact]bool{}, isWritten: map[plan.Text]bool{}}
	s.all = make([]statement, 0, len(facts))
	for _, f := range facts {
		if f.Kind == effect.Behind {
			s.isWritten[plan.Text(f.Place.Attribute())] = true
		}
	}
	var open *plan.Value
	if computed != nil {
		_, open = secrets.Values(computed.Open)
		s.computedValues(computed.Paths, open)
	}
	for _, f := range facts {
		if f.Kind != effect.Behind || !hasSource {
			s.fact(f)
			continue
		}
		// The code behind each value is spelled in full, since that of another may be left out.
		own := s
		own.all, own.seen = nil, map[*effect.Fact]bool{}
		own.fact(f)
		origin := s.originBehind(f, open)
		for _, st := range own.all {
			st.origin = origin
			s.all = append(s.all, st)
		}
	}
	return s.all
}

func (s *speller) fact(f *effect.Fact) {
	at := statement{topic: plan.Text(f.Place.Attribute()), isSecret: f.IsSecret}
	switch f.Kind {
	case effect.Edit:
		s.edit(at.under(f.Place), f.Old, f.New)
	case effect.Kept:
		s.values(at.under(f.Place), stays, f.New)
	case effect.Loss, effect.Held:
		s.values(at.under(f.Place), "was", f.Old)
	case effect.Identity, effect.Action:
		switch {
		case f.Name == "address" || f.Name == "deposed":
			// The pairing has matched these.
		case f.Old != nil:
			s.values(at.under(f.Place), "was", f.Old)
		case f.New == nil:
			// The rest of the place is that of an edit, and may be a key of a sensitive map.
			s.add(at.under(f.Place[:min(len(f.Place), 1)]), plan.Text(f.Name))
		default:
			s.values(at, plan.Text(f.Name), f.New)
		}
	case effect.Behind:
		s.expression(at.under(f.Place), "comes from", f)
	default:
		at.topic = plan.Text(string(f.Kind) + " " + f.Name)
		at.place = at.topic
		s.expression(at.under(f.Place), "is", f)
	}
	if !s.hasSource && isText(f) {
		s.all = append(s.all, statement{topic: at.topic, doubt: lacksCode})
	}
}

// isText reports whether a fact is a command or a document of which the JSON gives only the
// references. Those prove little: "./migrate --dry-run ${var.env}" lists var.env alone.
func isText(f *effect.Fact) bool {
	if f.New.Get("references") == nil || len(f.Place) == 0 {
		return false
	}
	isDeferred := func(basis *effect.Fact) bool { return basis.Kind == effect.Read }
	isRendered := slices.ContainsFunc(f.Basis, func(target *effect.Fact) bool { return slices.ContainsFunc(target.Basis, isDeferred) })
	return f.Kind == effect.Run || f.Kind == effect.Behind && provider.HoldsText(f.Place[len(f.Place)-1].Key) && !isRendered
}

// expression spells a fact and all that it draws on.
func (s *speller) expression(at statement, verb plan.Text, f *effect.Fact) {
	at.isSecret = at.isSecret || f.IsSecret
	if f.New != nil {
		code := at
		code.isCode = s.hasSource && f.Kind != effect.Input
		s.values(code, verb, f.New)
	} else if f.Kind == effect.File {
		s.all = append(s.all, statement{topic: at.topic, doubt: lacksFile})
	}
	for _, basis := range f.Basis {
		if s.seen[basis] {
			continue
		}
		s.seen[basis] = true
		inner := statement{topic: at.topic, place: at.topic + " uses " + plan.Text(basis.Name), isSecret: at.isSecret}
		switch basis.Kind {
		case effect.Unseen:
			// Whichever region a provider has, it is the environment's own.
			if f.Kind != effect.Provider || !provider.NamesEnvironment(f.Place.Attribute()) {
				s.all = append(s.all, statement{topic: at.topic, doubt: lacksCode})
			}
		case effect.Read:
			// What the read itself does is said of it, and not of the change.
			start := len(s.all)
			for _, own := range basis.Basis {
				s.fact(own)
			}
			for i := start; i < len(s.all); i++ {
				own := &s.all[i]
				own.topic, own.place, own.isSecret = at.topic, inner.place+" "+own.place, own.isSecret || at.isSecret
			}
		default:
			s.expression(inner.under(basis.Place), "as", basis)
		}
	}
}

func (at statement) under(path plan.Path) statement {
	for _, step := range path {
		switch {
		case step.IsIndex && provider.IsSet(string(at.place)):
			at.place += "[*]"
		case step.IsIndex:
			at.place += plan.Text("[" + step.Key + "]")
		case at.place == "":
			at.place, at.isSetting = plan.Text(step.Key), provider.IsSetting(step.Key)
		default:
			at.place += plan.Text(strings.TrimPrefix(plan.Path{plan.Attr("_"), step}.String(), "_"))
			at.isSetting = provider.IsSetting(step.Key)
		}
	}
	return at
}

func (s *speller) add(at statement, value plan.Text) {
	at.value = value
	s.all = append(s.all, at)
}

// edit spells both sides in full, so that the position of each element and line counts.
func (s *speller) edit(at statement, old, planned *plan.Value) {
	switch {
	case old.Is(plan.Null):
		s.values(at, "set to", planned)
	case planned.Is(plan.Unknown):
		s.add(at, secret.NotYetKnown)
		// A secret that is overwritten is the environment's own, as is what the provider computed.
		if s.isWritten[at.topic] && !old.HasSensitive() {
			s.values(at, "was", old)
		}
	case old.Len()+planned.Len() == 0 && s.open(old) == nil && s.open(planned) == nil && !at.place.HasSuffix("[*]"):
		at.isSecret = at.isSecret || old.HasSensitive() || planned.HasSensitive()
		s.add(at, s.spell(old)+" → "+s.spell(planned))
	default:
		s.values(at, "was", old)
		s.values(at, "becomes", planned)
	}
	if old.HasSensitive() && !planned.HasSensitive() && !planned.HasUnknown() && !planned.Is(plan.Null) {
		s.add(at, "is no longer sensitive")
	}
}

// values makes a statement of each scalar, also in the JSON that a string holds.
func (s *speller) values(at statement, verb plan.Text, v *plan.Value) {
	at.isSecret = at.isSecret || !v.Is(plan.Null) && !v.Is(plan.Unknown) && v.Sensitive
	if document := s.open(v); document != nil {
		s.add(at, verb+" JSON")
		v = document
	}
	if v.Len() == 0 {
		s.add(at, verb+" "+s.spell(v))
	}
	for i := range v.Len() {
		step := plan.Attr(v.Items[i].Key)
		if v.Kind == plan.List {
			step = plan.Index(i)
		}
		s.values(at.under(plan.Path{step}), verb, &v.Items[i])
	}
}

func (s *speller) open(v *plan.Value) *plan.Value {
	if !v.Is(plan.String) {
		return nil
	}
	if document := s.secrets.Open(v.Text); document.Encoding == "" {
		return document.JSON
	}
	return nil
}

// spell writes a value that has no members.
func (s *speller) spell(v *plan.Value) plan.Text {
	switch {
	case v.Is(plan.Null):
		return "null"
	case v.Is(plan.Unknown):
		return secret.NotYetKnown
	case v.Is(plan.List):
		return "[]"
	case v.Is(plan.Object):
		return "{}"
	case !v.Is(plan.String):
		return v.Text
	}
	if document := s.secrets.Open(v.Text); document.Encoding != "" {
		return plan.Text(document.Encoding) + `("` + document.Text + `")`
	}
	return `"` + v.Text + `"`
}
