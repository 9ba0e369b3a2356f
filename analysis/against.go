package analysis

import (
	"fmt"
	"slices"

	"planreview/analysis/internal/against"
	"planreview/analysis/internal/bundle"
	"planreview/analysis/internal/parallel"
	"planreview/analysis/report"
)

// Other is the plans, or the bundle, to compare with.
type Other struct {
	// Name is what the report calls it, such as "staging".
	Name   string
	Inputs []Input
}

// others is what an [Other] held: plans, or else a bundle.
type others struct {
	name    string
	units   []*unit
	bundled *report.Report
}

func readOthers(other *Other) (*others, error) {
	if other == nil {
		return nil, nil
	}
	var err error
	read := &others{name: other.Name}
	if in, found := bundleAmong(other.Inputs); found {
		if read.bundled, err = bundle.Read(in.Name, in.Data); err == nil && read.bundled.Name != "" {
			read.name = read.bundled.Name
		}
	} else {
		read.units, _, err = readAll(other.Inputs)
	}
	if err != nil {
		return nil, fmt.Errorf("--against: %w", err)
	}
	return read, nil
}

// plans is empty without another plan, and for a bundle.
func (o *others) plans() []*unit {
	if o == nil {
		return nil
	}
	return o.units
}

// byUnit pairs two lone plans, or else those of one name. A side of a pair may be nil.
func byUnit[T any](ours, theirs []*T, nameOf func(*T) string) (pairs [][2]*T) {
	if len(ours) == 1 && len(theirs) == 1 {
		return [][2]*T{{ours[0], theirs[0]}}
	}
	named := map[string]*T{}
	for _, other := range theirs {
		named[nameOf(other)] = other
	}
	for _, own := range ours {
		pairs = append(pairs, [2]*T{own, named[nameOf(own)]})
		delete(named, nameOf(own))
	}
	for _, other := range theirs {
		if named[nameOf(other)] != nil {
			pairs = append(pairs, [2]*T{nil, other})
		}
	}
	return pairs
}

func sidesOf(units []*unit) []*against.Side {
	sides := make([]*against.Side, len(units))
	for i, u := range units {
		sides[i] = against.OfPlan(u.prepared, u.decoded)
	}
	return sides
}

// compare says of each change of the report how it stands to the other plans.
func (o *others) compare(r *report.Report, ours []*against.Side) {
	for _, u := range o.units {
		u.assemble(nil)
	}
	theirs := sidesOf(o.units)
	if o.bundled != nil {
		theirs = against.OfBundle(o.bundled)
	}
	r.Against = &report.Comparison{Name: o.name}
	for _, pair := range byUnit(ours, theirs, func(s *against.Side) string { return s.Unit.Name }) {
		pairing := against.Pair(pair[0], pair[1], o.name)
		parallel.Each(pairing.Pairs, pairing.Compare)
		r.Against.Gone = append(r.Against.Gone, pairing.Gone...)
	}
	for _, c := range r.Changes {
		markContrasts(c)
	}
	for _, g := range r.Groups {
		slices.SortStableFunc(g.Changes, func(a, b *report.Change) int { return falseFirst(!a.StandsOut(), !b.StandsOut()) })
	}
}

func falseFirst(a, b bool) int {
	switch {
	case a == b:
		return 0
	case b:
		return -1
	}
	return 1
}

// markContrasts puts each difference under its attribute in the change's diff, and
// any other at the top.
func markContrasts(c *report.Change) {
	diff := c.Diff
	if len(c.Contrasts) == 0 || diff == nil {
		return
	}
	c.Diff = func(unfolded bool) []report.Line {
		lines := slices.Clone(diff(unfolded))
		for _, contrast := range c.Contrasts {
			at := 0
			for i, line := range lines {
				if line.Attribute == contrast.Attribute && (contrast.Attribute != "" || i == at && line.Sign == " " && line.Hidden == 0) {
					at = i + 1
				}
			}
			remark := report.Line{Sign: " ", Attribute: contrast.Attribute, Spans: []report.Span{{Text: "# " + contrast.Text, Role: report.Caution}}}
			lines = slices.Insert(lines, at, remark)
		}
		return lines
	}
}
