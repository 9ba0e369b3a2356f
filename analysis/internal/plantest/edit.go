package plantest

import (
	"testing"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// WithList returns a plan in which edit has rewritten one top-level list, such
// as "resource_changes".
func WithList(t testing.TB, plan []byte, key string, edit func([]jsontext.Value) []jsontext.Value) []byte {
	t.Helper()
	var document map[string]jsontext.Value
	var list []jsontext.Value
	err := json.Unmarshal(plan, &document)
	if err == nil && document[key] != nil {
		err = json.Unmarshal(document[key], &list)
	}
	if err == nil {
		document[key], err = json.Marshal(edit(list))
	}
	if err == nil {
		plan, err = json.Marshal(document, json.Deterministic(true))
	}
	if err != nil {
		t.Fatal(err)
	}
	return plan
}
