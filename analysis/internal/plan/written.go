package plan

// RefsIn returns the references of an expression, or of nested blocks, as the
// JSON has them. Unlike [Expr.Refs], they are the same with and without a source.
func (p *Plan) RefsIn(written *Value) []Ref {
	if written == nil {
		return nil
	}
	return configReader{refsHavePrefixes: p.FormatVersion != "0.1"}.expr(written).Refs
}
