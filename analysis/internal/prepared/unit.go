package prepared

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"planreview/analysis/internal/plan"
	"planreview/analysis/report"
)

// describeUnit fills in what the header says of the plan as a whole.
func (p *Plan) describeUnit() {
	unit := p.Unit
	unit.Tool, unit.Version = p.tool(), p.TerraformVersion
	unit.Errored, unit.Incomplete = p.Errored, p.Incomplete
	region, account := p.whereabouts()
	unit.Region = p.Secrets.Text(plan.Text(cmp.Or(p.providerSetting("region"), region)))
	unit.Account = p.Secrets.Text(plan.Text(cmp.Or(p.providerSetting("project"), p.providerSetting("subscription_id"), account)))
	for _, check := range p.Checks {
		shown := report.Check{Address: check.Address, Status: string(check.Status)}
		for _, message := range check.Messages {
			shown.Messages = append(shown.Messages, p.Secrets.Text(plan.Text(message)))
		}
		unit.Checks = append(unit.Checks, shown)
	}
	if p.Printed != nil {
		unit.Tool, unit.FromText = p.Printed.Tool, true
		for _, flaw := range p.Printed.Flaws {
			unit.Flaws = append(unit.Flaws, p.Secrets.Text(plan.Text(flaw)))
		}
	}
	if p.Source != nil {
		unit.Source, unit.SourceHash, unit.Providers = p.Source.Path, p.Source.Hash, p.Source.ProviderVersions
	}
}

// tool goes by the providers' names, since a plan does not name its maker.
func (p *Plan) tool() string {
	if slices.ContainsFunc(p.Resources, func(c *plan.Change) bool { return strings.Contains(c.Provider, "opentofu") }) {
		return "OpenTofu"
	}
	return "Terraform"
}

// providerSetting lists the values that the root's providers give an argument.
func (p *Plan) providerSetting(name string) string {
	values := map[string]bool{}
	for _, provider := range p.Providers {
		expr := provider.Arguments[name]
		if expr == nil || provider.Module != "" {
			continue
		}
		value := expr.Constant
		if len(expr.Refs) == 1 && expr.Refs[0].Kind == plan.VariableRef {
			if variable := p.Root.Variables[expr.Refs[0].Name]; variable != nil && !variable.Sensitive {
				value = p.Variables[expr.Refs[0].Name].At(expr.Refs[0].Path)
			}
		}
		if value.Scalar() != "" {
			values[string(value.Text)] = true
		}
	}
	return strings.Join(slices.Sorted(maps.Keys(values)), ", ")
}

// arnsSampled is enough objects to find the accounts, and cheap on any plan.
const arnsSampled = 50

// whereabouts reads regions and accounts from the ARNs of managed objects.
func (p *Plan) whereabouts() (regions, accounts string) {
	regionSet, accountSet := map[string]bool{}, map[string]bool{}
	for _, entry := range p.Resources[:min(len(p.Resources), arnsSampled)] {
		if arn := entry.Before().Get("arn"); !arn.HasSensitive() {
			region, account := plan.ARNPlace(string(arn.Scalar()))
			regionSet[region], accountSet[account] = true, true
		}
	}
	delete(regionSet, "")
	delete(accountSet, "")
	return strings.Join(slices.Sorted(maps.Keys(regionSet)), ", "), strings.Join(slices.Sorted(maps.Keys(accountSet)), ", ")
}
