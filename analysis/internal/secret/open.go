package secret

import "planreview/analysis/internal/plan"

// Document is what a string holds.
type Document struct {
	// Encoding is the Terraform function that Text was encoded with, if any.
	Encoding string
	Text     plan.Text
	// JSON is set where Text is a JSON object or list.
	JSON *plan.Value
}

// IsPlain reports whether the string is one line that holds nothing to open.
func (d Document) IsPlain() bool {
	return d.Encoding == "" && d.JSON.Len() == 0 && !d.Text.Contains("\n")
}

// Open decodes a string and parses its JSON, as far as that lets no secret out.
// It is the only way into a string: whatever is taken from the document is still
// recognised as a secret if it is one.
func (m *Masker) Open(text plan.Text) Document {
	d := Document{Text: text}
	if decoded, ok := m.index.allowance.For(string(text)).Unpack(string(text)); ok {
		d = Document{Encoding: "base64gzip", Text: plan.Text(decoded)}
	} else if decoded, ok := plan.DecodeBase64(string(text)); ok {
		d = Document{Encoding: "base64encode", Text: plan.Text(decoded)}
	}
	// A secret that is only known in its encoded form must stay encoded.
	if d.Encoding != "" && len(m.Find(text)) > len(m.Find(d.Text)) {
		return Document{Text: text}
	}
	if d.JSON = parseJSON(d.Text); d.JSON == nil {
		return d
	}
	// Taken apart, a secret that spans several values would no longer be found.
	if masked := plan.Text(m.Text(d.Text)); masked != d.Text {
		if covered := parseJSON(masked); size(covered) == size(d.JSON) {
			m.markCovered(d.JSON, covered)
		} else {
			d.JSON = nil
		}
	}
	return d
}

// markCovered marks the strings of a document that are only known for secrets by
// the name before them.
func (m *Masker) markCovered(document, covered *plan.Value) {
	for i := range min(document.Len(), covered.Len()) {
		m.markCovered(&document.Items[i], &covered.Items[i])
	}
	if covered.Text != document.Text && m.Find(document.Text) == nil {
		document.Sensitive = true
	}
}

func parseJSON(text plan.Text) *plan.Value {
	return (&plan.Value{Kind: plan.String, Text: text}).EmbeddedJSON()
}

func size(v *plan.Value) int {
	n := 0
	v.Any(func(*plan.Value) bool {
		n++
		return false
	})
	return n
}
