package access

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"planreview/analysis/internal/hazard/rule"
	"planreview/analysis/internal/plan"
	"planreview/analysis/internal/provider"
	"planreview/analysis/report"
)

// OpenToWorld finds a firewall rule that newly admits every address.
var OpenToWorld = rule.Rule{Name: "open-to-world", Kind: report.Access, OnChange: openToWorld, JudgesDrift: true}

// opening is a range of ports that every address may reach.
type opening struct {
	protocol string
	from, to int
}

const (
	anyProtocol = "all"
	lastPort    = 65535
)

var (
	everywhere = []string{"*", "internet", "any"}
	// vastRanges end the ranges that are larger than any private one, as JSON has them.
	vastRanges    = []string{`/0"`, `/1"`, `/2"`, `/3"`, `/4"`}
	protocolNames = map[string]string{
		"-1": anyProtocol, "*": anyProtocol, "1": "icmp", "58": "icmp", "icmpv6": "icmp", "6": "tcp", "17": "udp",
	}
	// webPorts are meant to be public. guardedPorts are those of remote logins,
	// file sharing, container runtimes and databases.
	webPorts     = []int{80, 443}
	guardedPorts = []int{22, 23, 445, 1433, 1521, 2049, 2375, 2379, 3306, 3389, 5432, 5439, 5900, 5985, 6379, 9200, 10250, 11211, 27017}
)

type firewall provider.Firewall

func openToWorld(c *rule.Change) *report.Finding {
	known, ok := provider.FirewallOf(c.Type())
	wall := firewall(known)
	if !ok || !c.Writes() || strings.HasPrefix(c.Type(), "aws_") && !slices.ContainsFunc(vastRanges, c.Entry.AfterMentions) {
		return nil
	}
	old := wall.openings(c.Before())
	opened := slices.DeleteFunc(wall.openings(c.After()), func(o opening) bool { return slices.ContainsFunc(old, o.isWithin) })
	if len(opened) == 0 {
		return nil
	}
	finding := &report.Finding{
		Severity: report.Low, Confidence: report.Proven, Attribute: cmp.Or(wall.Rules, rule.Attribute(wall.Sources[0])),
		Title:    "Opened to the world",
		Evidence: []string{"The rule's source is every address or a vast part of them, and it was not open like this before."},
		Remedy:   "Narrow the source to the addresses that need it.",
	}
	var names []string
	for _, o := range opened {
		names = append(names, o.String())
		if severity := o.severity(); severity == report.High || finding.Severity == report.Low {
			finding.Severity = severity
		}
	}
	finding.Message = "The internet may now reach " + rule.List(slices.Compact(names)) + "."
	if c.After().Get(wall.Rules).HasSensitive() || wall.Rules == "" && c.After().HasSensitive() {
		finding.Message = "A rule with sensitive values now admits the internet."
	}
	finding.Source = c.Snippet(finding.Attribute)
	return finding
}

func (w firewall) openings(object *plan.Value) (open []opening) {
	rules := rule.Elements(object)
	if w.Rules != "" {
		rules = rule.Elements(object.Get(w.Rules))
	}
	for _, r := range rules {
		if !w.admitsWorld(r) {
			continue
		}
		allowed := []*plan.Value{r}
		if w.Allowed != "" {
			allowed = rule.Elements(r.Lookup(w.Allowed))
		}
		for _, entry := range allowed {
			open = append(open, w.ports(entry)...)
		}
	}
	return open
}

func (w firewall) admitsWorld(r *plan.Value) bool {
	for attribute, other := range w.Unless {
		if strings.EqualFold(string(r.Get(attribute).Scalar()), other) {
			return false
		}
	}
	isWorld := func(v *plan.Value) bool {
		return slices.Contains(everywhere, string(v.Text.Lower())) || slices.ContainsFunc(vastRanges, func(end string) bool { return (v.Text + `"`).HasSuffix(plan.Text(end)) })
	}
	return r.Get(w.Only[0]).Scalar() == plan.Text(w.Only[1]) &&
		slices.ContainsFunc(w.Sources, func(source string) bool { return r.Lookup(source).Any(isWorld) })
}

// ports reads one entry's ranges. A range that is unknown counts as all.
func (w firewall) ports(entry *plan.Value) (open []opening) {
	protocol := strings.ToLower(string(entry.Get(w.Protocol).Scalar()))
	protocol = cmp.Or(protocolNames[protocol], protocol)
	var ranges []string
	if len(w.Ranges) == 0 && protocol != anyProtocol {
		ranges = []string{string(entry.Get("from_port").Scalar() + "-" + entry.Get("to_port").Scalar())}
	}
	for _, attribute := range w.Ranges {
		for _, written := range rule.Elements(entry.Get(attribute)) {
			ranges = append(ranges, string(written.Text))
		}
	}
	if len(ranges) == 0 || protocol == "icmp" {
		return []opening{{protocol, 0, lastPort}}
	}
	for _, written := range ranges {
		first, last, _ := strings.Cut(written, "-")
		from, fromErr := strconv.Atoi(first)
		to, toErr := strconv.Atoi(cmp.Or(last, first))
		if fromErr != nil || toErr != nil {
			from, to = 0, lastPort
		}
		open = append(open, opening{protocol, from, to})
	}
	return open
}

func (o opening) isWithin(other opening) bool {
	return (other.protocol == o.protocol || other.protocol == anyProtocol) && other.from <= o.from && o.to <= other.to
}

func (o opening) severity() report.Severity {
	switch {
	case o.protocol == "icmp" || o.from == o.to && slices.Contains(webPorts, o.from):
		return report.Low
	case slices.ContainsFunc(guardedPorts, func(port int) bool { return o.from <= port && port <= o.to }):
		return report.High
	}
	return report.Medium
}

func (o opening) String() string {
	switch {
	case o.protocol == "icmp":
		return "ICMP"
	case o.from <= 1 && o.to == lastPort:
		return "every port"
	case o.from == o.to:
		return "port " + strconv.Itoa(o.from)
	}
	return "ports " + strconv.Itoa(o.from) + "-" + strconv.Itoa(o.to)
}
