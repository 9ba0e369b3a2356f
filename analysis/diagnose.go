package analysis

import (
	"errors"

	"planreview/analysis/internal/applylog"
	"planreview/analysis/internal/diagnosis"
	"planreview/analysis/internal/input"
	"planreview/analysis/internal/prepared"
	"planreview/analysis/internal/textfile"
	"planreview/analysis/report"
)

// Diagnose explains the log of an apply, given the plans that were applied or
// none. It fails if the log holds nothing that an apply prints.
func Diagnose(log []byte, inputs []Input, options Options) (*report.Diagnosis, error) {
	text, invalid := textfile.Decode(log)
	parsed := applylog.Parse(string(text))
	var warnings []string
	if invalid != nil {
		warnings = []string{"the log " + invalid.Error()}
	}
	if len(parsed.Errors)+len(parsed.Steps) == 0 && !parsed.Completed {
		return nil, errors.New("the log holds no output of an apply\n" +
			"Errors go to standard error, so save both streams: terraform apply tfplan 2>&1 | tee apply.log")
	}
	if len(inputs) == 0 {
		explained := diagnosis.Explain(parsed, nil)
		explained.Report = &report.Report{Warnings: warnings}
		return explained, nil
	}
	r, units, err := analyze(inputs, options)
	if err != nil {
		return nil, err
	}
	plans := make([]*prepared.Plan, len(units))
	for i, unit := range units {
		plans[i] = unit.prepared
	}
	explained := diagnosis.Explain(parsed, plans)
	explained.Report, r.Warnings = r, append(r.Warnings, warnings...)
	return explained, nil
}

// ShowsPlan reports whether a log holds a plan as Terraform prints it, so that
// the log can also serve as the input of Diagnose.
func ShowsPlan(log []byte) bool { return input.ShowsPlan(log) }
