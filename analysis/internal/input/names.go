package input

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"planreview/analysis/internal/addr"
	"planreview/analysis/internal/parallel"
	"planreview/analysis/internal/plan"
	"planreview/analysis/internal/secret"
)

const longestNamePart = 40

// notInNames leaves "@" and "+" free to join the parts of a name.
var notInNames = regexp.MustCompile(`[^A-Za-z0-9_-]+`)

// namedUnit is a plan of a stream while it gets its name.
type namedUnit struct {
	*Found
	// anchor is the object in the state that the unit is named after, or nil.
	anchor  *plan.Stored
	secrets func() *secret.Masker
}

// nameUnits calls each plan after its main resource or module, such as
// "aws_vpc-main". Only where names collide does it add what tells them apart:
// "aws_vpc-main@prod", and in the end a number. It goes by the state where it
// can, which an edit and a new plan leave as it was.
func nameUnits(plans []Found) {
	units := make([]namedUnit, len(plans))
	for i := range plans {
		p := plans[i].Plan
		units[i] = namedUnit{&plans[i], anchorOf(p), sync.OnceValue(func() *secret.Masker { return secret.Collect(p) })}
		if !units[i].IsNamed {
			units[i].Unit = units[i].label()
		}
	}
	for _, name := range []string{"environment", "env", "stage", "region", "aws_region", "location", "name", "cluster_name"} {
		tellApart(units, func(u namedUnit) string { return u.variable(name) })
	}
	tellApart(units, namedUnit.anchorID)
	for _, alike := range collisions(units) {
		slices.SortFunc(alike, func(a, b namedUnit) int { return bytes.Compare(a.json, b.json) })
		for i, u := range alike[1:] {
			u.Unit += "+" + strconv.Itoa(i+2)
		}
	}
}

// tellApart adds a part to the names that collide, where it differs among them.
func tellApart(units []namedUnit, partOf func(namedUnit) string) {
	for _, alike := range collisions(units) {
		parts := make([]string, len(alike))
		parallel.Each(len(alike), func(i int) { parts[i] = partOf(alike[i]) })
		if slices.Min(parts) == slices.Max(parts) {
			continue
		}
		for i, u := range alike {
			if parts[i] != "" {
				u.Unit += "@" + parts[i]
			}
		}
	}
}

func collisions(units []namedUnit) [][]namedUnit {
	byName := map[string][]namedUnit{}
	for _, u := range units {
		byName[u.Unit] = append(byName[u.Unit], u)
	}
	var found [][]namedUnit
	for _, alike := range byName {
		if len(alike) > 1 {
			found = append(found, alike)
		}
	}
	return found
}

// anchorOf picks the managed object that the most others depend on.
func anchorOf(p *plan.Plan) *plan.Stored {
	dependents := map[string]int{}
	var managed []*plan.Stored
	for _, stored := range p.State {
		for _, block := range stored.DependsOn {
			dependents[string(block)]++
		}
		if stored.Deposed == "" && !stored.Address.IsData() && !isHelper(stored.Address) {
			managed = append(managed, stored)
		}
	}
	if len(managed) == 0 {
		return nil
	}
	weight := func(s *plan.Stored) int { return dependents[string(s.Address.Block())] }
	return slices.MinFunc(managed, func(a, b *plan.Stored) int {
		return cmp.Or(weight(b)-weight(a), addr.Compare(a.Address.Text, b.Address.Text))
	})
}

// isHelper knows the resources that say nothing of a unit, and whose id may be
// a secret.
func isHelper(address addr.Instance) bool { return strings.HasPrefix(address.Resource, "random_") }

func (u namedUnit) label() string {
	if u.anchor != nil {
		return labelOf(u.anchor.Address)
	}
	for _, change := range u.Plan.Resources {
		if !change.Address.IsData() && !isHelper(change.Address) {
			return labelOf(change.Address)
		}
	}
	if len(u.Plan.Resources) > 0 {
		return labelOf(u.Plan.Resources[0].Address)
	}
	return "no-resources"
}

func labelOf(address addr.Instance) string {
	name := address.Resource
	for step := range addr.Module(address.Text).Steps() {
		name = step.Name
		break
	}
	return cmp.Or(namePart(name), "unit")
}

func (u namedUnit) variable(name string) string {
	value := u.Plan.Variables[name]
	if declared := u.Plan.Root.Variables[name]; value.Scalar() == "" || declared != nil && declared.Sensitive || u.secrets().Holds(value) {
		return ""
	}
	return namePart(string(value.Scalar()))
}

func (u namedUnit) anchorID() string {
	if u.anchor == nil {
		return ""
	}
	id := u.anchor.Values().Get("id")
	if id.Scalar() == "" || u.secrets().Holds(id) {
		return ""
	}
	sum := sha256.Sum256([]byte(id.Scalar()))
	return hex.EncodeToString(sum[:2])
}

// namePart is safe in a shell, and before the colon of a selector.
func namePart(text string) string {
	part := strings.Trim(notInNames.ReplaceAllString(text, "-"), "-")
	return part[:min(len(part), longestNamePart)]
}
