package loss

import (
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"planreview/analysis/internal/hazard/rule"
	"planreview/analysis/internal/plan"
	"planreview/analysis/report"
)

// DestroyProvisioner finds a destroy that runs a command, which no diff shows.
var DestroyProvisioner = rule.Rule{Name: "destroy-provisioner", Kind: report.DataLoss, OnPlan: destroyProvisioners}

func destroyProvisioners(p *rule.Plan) (findings []*report.Finding) {
	confidences := map[*plan.Block]report.Confidence{}
	for c := range p.Managed() {
		// Terraform runs none for a tainted or a deposed object, and so none where it creates first.
		isSkipped := c.Shown.CreateFirst || c.Shown.Deposed != "" || c.Shown.Reason == "replace_because_tainted"
		if !c.Destroys() || isSkipped || c.Block == nil || len(c.Block.Provisioners) == 0 {
			continue
		}
		confidence, known := confidences[c.Block]
		if !known {
			confidence = runsOnDestroy(p, c.Block)
			confidences[c.Block] = confidence
		}
		if confidence == "" {
			continue
		}
		finding := &report.Finding{
			Severity: report.Medium, Confidence: confidence,
			Title:    "Destroy-time provisioner runs",
			Message:  "It is " + c.Fate() + ", which runs a provisioner. The plan does not show what that removes.",
			Evidence: append(c.WhyDestroyed(), "A provisioner has when = destroy."),
			Remedy:   "Read its command. If it must not run, undo what forces the destroy, or remove the provisioner first.",
			Source:   p.Snippet(c.Block.Span),
		}
		if confidence == report.Possible {
			finding.Message = "It is " + c.Fate() + ", which may run a provisioner. The plan does not show what that removes."
			finding.Evidence[len(finding.Evidence)-1] = "A provisioner reads its input from self.triggers, as one with when = destroy must. The JSON leaves out when."
		}
		findings = append(findings, c.Owns(finding))
	}
	return findings
}

// runsOnDestroy returns "" where no provisioner of the block seems to.
func runsOnDestroy(p *rule.Plan, block *plan.Block) report.Confidence {
	if body := sourceOf(p, block); body != nil {
		if slices.ContainsFunc(body.Blocks, isDestroyTime) {
			return report.Proven
		}
		return ""
	}
	p.MissSource()
	for _, provisioner := range block.Provisioners {
		for _, expr := range provisioner.Arguments {
			if slices.ContainsFunc(expr.Refs, func(ref plan.Ref) bool { return strings.HasPrefix(ref.Text, "self.triggers") }) {
				return report.Possible
			}
		}
	}
	return ""
}

func isDestroyTime(block *hclsyntax.Block) bool {
	when := block.Body.Attributes["when"]
	return block.Type == "provisioner" && when != nil && hcl.ExprAsKeyword(when.Expr) == "destroy"
}

// sourceOf reads a block's body from its file, since the configuration keeps
// only a provisioner's own arguments.
func sourceOf(p *rule.Plan, block *plan.Block) *hclsyntax.Body {
	if p.Source == nil || p.Source.Files.Tree == nil || block.Span == nil {
		return nil
	}
	code, err := fs.ReadFile(p.Source.Files.Tree, path.Join(p.Source.Files.Dir, block.Span.File))
	if err != nil {
		return nil
	}
	file, _ := hclsyntax.ParseConfig(code, block.Span.File, hcl.InitialPos)
	if body, ok := file.Body.(*hclsyntax.Body); ok {
		for _, declared := range body.Blocks {
			if declared.Type == "resource" && strings.Join(declared.Labels, ".") == block.Resource {
				return declared.Body
			}
		}
	}
	return nil
}
