package analysis

import (
	"cmp"
	"fmt"
	"path"
	"time"

	"planreview/analysis/internal/bundle"
	"planreview/analysis/internal/input"
	"planreview/analysis/internal/parallel"
	"planreview/analysis/internal/team"
	"planreview/analysis/report"
)

// reading is what one input held.
type reading struct {
	units    []*unit
	warnings []string
	err      error
}

// readAll returns the plans of all inputs, each with its code.
func readAll(inputs []Input) (units []*unit, warnings []string, err error) {
	readings := make([]reading, len(inputs))
	parallel.Each(len(inputs), func(i int) { readings[i] = read(inputs[i]) })
	for _, reading := range readings {
		if reading.err != nil {
			return nil, nil, reading.err
		}
		units = append(units, reading.units...)
		warnings = append(warnings, reading.warnings...)
	}
	return units, warnings, sortUnits(units)
}

func read(in Input) reading {
	if bundle.Is(in.Data) {
		return reading{err: fmt.Errorf("%s is a bundle, which lacks the real values that this needs: name the plan itself", in.Name)}
	}
	plans, warnings, err := input.Read(in.Name, in.Data)
	if err != nil {
		return reading{err: err}
	}
	result := reading{warnings: warnings}
	for _, found := range plans {
		shown := &report.Unit{Name: in.Unit, Input: in.Name}
		if planned, err := time.Parse(time.RFC3339, found.Plan.Timestamp); err == nil {
			shown.Planned = planned.Unix()
		}
		if found.Unit != "" {
			shown.Name, shown.Unnamed = path.Join(in.Unit, found.Unit), !found.IsNamed
		}
		code, err := codeFor(in.forUnit(found), found.Plan)
		if err != nil {
			return reading{err: err}
		}
		shown.Base, shown.SourceSetAside, shown.SearchRemark = code.base, code.isSetAside, code.remark
		origin := team.Origin{Path: in.Path, Place: cmp.Or(in.Unit, in.Place), Logged: found.Logged}
		result.units = append(result.units, &unit{decoded: found.Plan, code: code, shown: shown, origin: origin})
		result.warnings = append(result.warnings, code.warnings...)
	}
	return result
}
