package eval

import (
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"planreview/analysis/internal/addr"
	"planreview/analysis/internal/config/trace"
	"planreview/analysis/internal/plan"
)

type fileQuestion struct {
	instance addr.Module
	expr     *plan.Expr
}

// FilesRead lists the files that an expression reads, also through locals and
// module inputs, in order and relative to the root module. Do not modify the result.
func (s Scope) FilesRead(expr *plan.Expr) []plan.Text {
	s.evaluator.lock.Lock()
	defer s.evaluator.lock.Unlock()
	return s.filesRead(expr)
}

func (s Scope) filesRead(expr *plan.Expr) (files []plan.Text) {
	if expr == nil || expr.Constant != nil || s.module == nil {
		return nil
	}
	files = s.filesNamedIn(expr)
	followed := map[*plan.Expr]bool{}
	for _, ref := range expr.Refs {
		definition, _, _ := trace.Scope{Module: s.module}.Definition(ref)
		if definition == nil || followed[definition] {
			continue
		}
		followed[definition] = true
		asked := fileQuestion{s.instance, definition}
		if _, known := s.evaluator.files[asked]; !known {
			s.evaluator.files[asked] = nil // A cycle ends here.
			at := s.plain()
			if ref.Kind == plan.VariableRef {
				at = s.caller()
			}
			s.evaluator.files[asked] = at.filesRead(definition)
		}
		if files == nil && len(expr.Refs) == 1 {
			return s.evaluator.files[asked]
		}
		files = append(files, s.evaluator.files[asked]...)
	}
	slices.Sort(files)
	return slices.Compact(files)
}

func (s Scope) filesNamedIn(expr *plan.Expr) (files []plan.Text) {
	syntax, hasSyntax := expr.Syntax.(hclsyntax.Node)
	if !hasSyntax {
		for _, part := range slices.AppendSeq(slices.Clone(expr.Items), maps.Values(expr.Fields)) {
			files = append(files, s.filesNamedIn(part)...)
		}
		return files
	}
	_ = hclsyntax.VisitAll(syntax, func(node hclsyntax.Node) hcl.Diagnostics {
		if call, ok := node.(*hclsyntax.FunctionCallExpr); ok && len(call.Args) > 0 && readsFile(call.Name) {
			if file, known := textOf(s.expr(&plan.Expr{Syntax: call.Args[0]}).value); known {
				files = append(files, plan.Text(path.Clean(file)))
			}
		}
		return nil
	})
	return files
}

// readsFile reports whether a function reads the file that its first argument names.
func readsFile(function string) bool {
	return function == "templatefile" || strings.HasPrefix(function, "file") && fileReaders()[function] != nil
}

// Outline computes a string, with "…" for each part that is not known.
func (s Scope) Outline(expr *plan.Expr) plan.Text {
	if text, known := s.Expr(expr).Text(); known || expr == nil {
		return text
	}
	template, ok := expr.Syntax.(*hclsyntax.TemplateExpr)
	if !ok {
		return "…"
	}
	parts := make([]plan.Text, len(template.Parts))
	for i, part := range template.Parts {
		var known bool
		if parts[i], known = s.Syntax(part).Text(); !known {
			parts[i] = "…"
		}
	}
	return plan.JoinTexts(parts, "")
}
