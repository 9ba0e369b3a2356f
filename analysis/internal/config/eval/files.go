package eval

import (
	"path"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"planreview/analysis/internal/plan"
)

// fileFunctions read the file that their first argument names.
var fileFunctions = []string{
	"file", "filebase64", "filebase64sha256", "filebase64sha512",
	"filemd5", "filesha1", "filesha256", "filesha512", "templatefile",
}

// FilesRead lists the files that an expression reads, also through locals and
// module inputs, relative to the root module. It opens none of them.
func (s Scope) FilesRead(expr *plan.Expr) []string {
	return s.filesRead(expr, map[*plan.Expr]bool{})
}

func (s Scope) filesRead(expr *plan.Expr, seen map[*plan.Expr]bool) (files []string) {
	if expr == nil || expr.Constant != nil || s.module == nil || seen[expr] {
		return nil
	}
	seen[expr] = true
	if syntax, ok := expr.Syntax.(hclsyntax.Node); ok {
		files = s.filesNamedIn(syntax)
	} else {
		for _, item := range expr.Items {
			files = append(files, s.filesRead(item, seen)...)
		}
		for _, field := range expr.Fields {
			files = append(files, s.filesRead(field, seen)...)
		}
	}
	for _, ref := range expr.Refs {
		if ref.Kind == plan.LocalRef {
			files = append(files, s.evaluator.In(s.instance).filesRead(s.module.Locals[ref.Name], seen)...)
		} else if ref.Kind == plan.VariableRef && s.module.Call != nil {
			files = append(files, s.caller().filesRead(s.module.Call.Arguments[ref.Name], seen)...)
		}
	}
	slices.Sort(files)
	return files
}

func (s Scope) filesNamedIn(syntax hclsyntax.Node) (files []string) {
	_ = hclsyntax.VisitAll(syntax, func(node hclsyntax.Node) hcl.Diagnostics {
		if call, ok := node.(*hclsyntax.FunctionCallExpr); ok && len(call.Args) > 0 && slices.Contains(fileFunctions, call.Name) {
			if file, known := s.Syntax(call.Args[0]).Text(); known {
				files = append(files, path.Clean(string(file)))
			}
		}
		return nil
	})
	return files
}

// Outline computes a string, with "…" for each part that is not known.
func (s Scope) Outline(expr *plan.Expr) string {
	if text, known := s.Expr(expr).Text(); known || expr == nil {
		return string(text)
	}
	template, ok := expr.Syntax.(*hclsyntax.TemplateExpr)
	if !ok {
		return "…"
	}
	var outline strings.Builder
	for _, part := range template.Parts {
		text, known := s.Syntax(part).Text()
		if !known {
			text = "…"
		}
		outline.WriteString(string(text))
	}
	return outline.String()
}
