package fingerprint

import (
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"

	"planreview/analysis/internal/effect"
	"planreview/analysis/internal/fingerprint/internal/released"
	"planreview/analysis/internal/plan"
	"planreview/analysis/internal/secret"
)

// sum is the first half of a SHA-256. That of nothing is zero, and reads as "".
type sum [16]byte

func (s sum) String() string {
	if s == (sum{}) {
		return ""
	}
	return hex.EncodeToString(s[:])
}

func hash(data []byte) sum {
	if len(data) == 0 {
		return sum{}
	}
	whole := sha256.Sum256(data)
	return sum(whole[:16])
}

// hashed has the secrets apart, in held. Guesses are cheap to test against that, so it
// leaves this package only through the slow hash.
type hashed struct{ open, held sum }

// encoder writes facts so that no two read alike, and their spelling in JSON does not
// show. Secrets go to hidden, and leave a mark in open.
type encoder struct {
	secrets      *secret.Masker
	open, hidden []byte
}

const (
	secretMark = '*'
	basisMark  = '<'
	endMark    = ';'
)

// markOf returns the mark that starts a value. It is not plan.Kind, which is free to change.
func markOf(v *plan.Value) byte {
	return [...]byte{plan.Null: '0', plan.Bool: 'b', plan.Number: 'n', plan.String: 's', plan.List: '[', plan.Object: '{', plan.Unknown: '?'}[v.Kind]
}

func (e *encoder) fact(f *effect.Fact) {
	e.open = appendCount(appendText(appendText(e.open, string(f.Kind)), f.Name), len(f.Place))
	name := ""
	for _, step := range f.Place {
		if e.text(step.Key); !step.IsIndex {
			name = step.Key
		}
	}
	e.value(name, f.Old, f.IsSecret)
	e.value(name, f.New, f.IsSecret)
}

func (e *encoder) include(other hashed, isSecret bool) {
	switch {
	case other == hashed{}:
	case isSecret:
		e.open, e.hidden = append(e.open, secretMark), append(append(e.hidden, other.open[:]...), other.held[:]...)
	case other.held != sum{}:
		e.hidden = append(e.hidden, other.held[:]...)
		fallthrough
	default:
		e.open = append(append(e.open, basisMark), other.open[:]...)
	}
}

// value encodes a value that stands under a name.
func (e *encoder) value(name string, v *plan.Value, isSecret bool) {
	switch {
	case v == nil:
		e.open = append(e.open, '-')
	case v.Kind == plan.Unknown:
		e.open = append(e.open, markOf(v))
	case isSecret || v.Sensitive || v.Kind == plan.String && v.Text != "" && effect.NamesCredential(name):
		e.open = append(e.open, secretMark)
		e.hide(v)
	case v.Kind == plan.List || v.Kind == plan.Object:
		e.open = appendCount(append(e.open, markOf(v)), len(v.Items))
		for i := range v.Items {
			item := &v.Items[i]
			e.text(item.Key)
			e.value(item.Key, item, item.Key == "value" && effect.NamesCredential(string(v.Get("name").Scalar())))
		}
	case v.Kind == plan.Number && e.secrets.Find(v.Text) == nil:
		e.open = released.AppendNumber(append(e.open, markOf(v)), string(v.Text))
	default:
		e.open = append(e.open, markOf(v))
		e.text(string(v.Text))
	}
}

// text encodes the pieces of text between its secrets.
func (e *encoder) text(text string) {
	found := e.secrets.Find(plan.Text(text))
	e.open = appendCount(e.open, len(found))
	done := 0
	for _, r := range found {
		e.open, e.hidden = appendText(e.open, text[done:r.Start]), appendText(e.hidden, text[r.Start:r.End])
		done = r.End
	}
	e.open = appendText(e.open, text[done:])
}

// hide encodes a value that is secret as a whole, its shape included.
func (e *encoder) hide(v *plan.Value) {
	e.hidden = appendCount(append(e.hidden, markOf(v)), len(v.Items))
	if v.Kind == plan.Number {
		e.hidden = released.AppendNumber(e.hidden, string(v.Text))
	} else {
		e.hidden = appendText(e.hidden, string(v.Text))
	}
	for i := range v.Items {
		e.hidden = appendText(e.hidden, v.Items[i].Key)
		e.hide(&v.Items[i])
	}
}

func appendCount(data []byte, n int) []byte { return binary.AppendUvarint(data, uint64(n)) }

func appendText(data []byte, text string) []byte {
	return append(appendCount(data, len(text)), text...)
}
