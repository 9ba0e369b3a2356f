package analysis

import (
	"fmt"
	"os"
	"path"
	"path/filepath"
	"strings"

	"planreview/analysis/internal/config/load"
	"planreview/analysis/internal/input"
	"planreview/analysis/report"
)

// reading is what one input held.
type reading struct {
	units    []*unit
	warnings []string
	err      error
}

func readAll(inputs []Input, r *report.Report) ([]*unit, error) {
	readings := make([]reading, len(inputs))
	inParallel(len(inputs), func(i int) { readings[i] = read(inputs[i]) })
	var units []*unit
	for _, reading := range readings {
		if reading.err != nil {
			return nil, reading.err
		}
		units = append(units, reading.units...)
		r.Warnings = append(r.Warnings, reading.warnings...)
	}
	return units, sortUnits(units)
}

func read(in Input) reading {
	plans, warnings, err := input.Read(in.Name, in.Data)
	if err != nil {
		return reading{err: err}
	}
	result := reading{warnings: warnings}
	for _, found := range plans {
		shown := &report.Unit{Name: in.Unit, Input: in.Name}
		if found.Unit != "" {
			shown.Name, shown.Unnamed = path.Join(in.Unit, found.Unit), !found.IsNamed
		}
		u := &unit{decoded: found.Plan, plan: found.Plan, shown: shown}
		result.units = append(result.units, u)
		result.warnings = append(result.warnings, u.applySource(in.forUnit(found))...)
	}
	return result
}

// forUnit narrows a source folder to that of a unit which a log names, if it has one.
func (in Input) forUnit(found input.Found) Input {
	if in.Source != "" && found.IsNamed && filepath.IsLocal(found.Unit) {
		folder := filepath.Join(in.Source, found.Unit)
		if info, err := os.Stat(folder); err == nil && info.IsDir() {
			in.Source = folder
		}
	}
	return in
}

func (u *unit) applySource(in Input) (warnings []string) {
	if in.Source == "" {
		return nil
	}
	form := "JSON"
	if u.plan.Printed != nil {
		form = "text"
	}
	p, err := load.Apply(in.Source, u.plan)
	if err != nil {
		return []string{fmt.Sprintf("source %s is set aside, and %s is reviewed from its %s alone: %v", in.Source, in.Name, form, err)}
	}
	u.plan = p
	if unread := p.Source.Unread; len(unread) > 0 {
		return []string{fmt.Sprintf("source %s lacks the code of %s, which is reviewed from the %s alone: run `terraform init` there, or name the saved plan",
			in.Source, strings.Join(unread, ", "), form)}
	}
	return nil
}
