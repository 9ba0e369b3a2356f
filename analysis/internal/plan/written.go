package plan

import "strings"

// RefsIn returns the references of an expression, or of nested blocks, as the
// JSON has them. Unlike [Expr.Refs], they are the same with and without a source.
func (p *Plan) RefsIn(written *Value) []Ref {
	if written == nil {
		return nil
	}
	return configReader{refsHavePrefixes: p.FormatVersion != "0.1"}.expr(written).Refs
}

// CutStep takes the first name off an address, with its instance key if it has one.
func CutStep(address string) (name, key, rest string) {
	n := nameLength(address)
	k := n + keyLength(address[n:])
	return address[:n], address[n:k], strings.TrimPrefix(address[k:], ".")
}
