// Package analysis owns the way from plan JSON to a [report.Report]: reading,
// comparing, tracing causes and running rules. It knows no terminal.
package analysis

import (
	"planreview/analysis/internal/fingerprint"
	"planreview/analysis/internal/hazard"
	"planreview/analysis/internal/secret"
	"planreview/analysis/report"
)

// Input is one file of plan JSON, or a stream of several plans.
type Input struct {
	// Name is what messages call the input: its path, or "stdin".
	Name string
	// Unit names the plan among several. It is empty for a lone one.
	Unit string
	// Data is not kept once it has been read.
	Data []byte
	// Source is the path of a saved plan or a configuration folder, or empty.
	Source string
}

// Options adjusts an analysis. The zero value is ready to use.
type Options struct {
	// SkipRules holds "NAME" or "NAME=ADDRESS".
	SkipRules []string
	// ListEmptyDrift keeps the drift that only turns null into empty, or back.
	ListEmptyDrift bool
	// Progress, if set, is told each stage as it starts. It must be safe for
	// concurrent use.
	Progress func(stage string)
}

// RuleNames lists the rules that [Options.SkipRules] can name.
func RuleNames() []string { return hazard.Names() }

// Analyze reads the inputs as one review. It fails if any of them is not a plan.
func Analyze(inputs []Input, options Options) (*report.Report, error) {
	r, _, err := analyze(inputs, options)
	return r, err
}

func analyze(inputs []Input, options Options) (*report.Report, []*unit, error) {
	skips, err := parseSkips(options.SkipRules)
	if err != nil {
		return nil, nil, err
	}
	if options.Progress == nil {
		options.Progress = func(string) {}
	}
	r := &report.Report{Skips: options.SkipRules}

	options.Progress("Reading the plan")
	units, err := readAll(inputs, r)
	if err != nil {
		return nil, nil, err
	}
	options.Progress("Tracing causes")
	shareSecrets(units)
	inParallel(len(units), func(i int) { units[i].analyze(skips) })

	var prints []*fingerprint.Hasher
	var secrets secret.Maskers
	for _, unit := range units {
		unit.addTo(r, options.ListEmptyDrift)
		prints, secrets = append(prints, unit.prints), append(secrets, unit.prepared.Secrets)
	}
	rank(r)
	r.Digest, r.HashSecrets, r.Mask = fingerprint.Digest(r.Units), fingerprint.Together(prints), secrets.Text
	return r, units, nil
}
