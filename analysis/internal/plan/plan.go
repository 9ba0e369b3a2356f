// Package plan owns reading the JSON of `terraform show -json`: its entries,
// values, addresses and configuration. Values here are real, secrets included.
package plan

import (
	"io/fs"
	"strings"

	tfjson "github.com/hashicorp/terraform-json"

	"planreview/analysis/internal/addr"
)

// Plan is one decoded plan.
type Plan struct {
	FormatVersion    string
	TerraformVersion string
	Timestamp        string
	Errored          bool
	// Complete and Incomplete are set only where the plan says so.
	Complete, Incomplete bool
	Variables            map[string]*Value
	// Resources holds resource_changes, no-ops included, and deferred_changes,
	// in the order of their addresses.
	Resources []*Change
	Drift     []*Change
	// Outputs holds no-ops too. Each value is an object with one member, "value".
	Outputs     []*Change
	Invocations []*Change
	// Checks holds the failed ones.
	Checks   []Check
	Relevant []Relevant
	// State holds prior_state's resources, with the data sources that were read
	// while planning.
	State []*Stored
	// StateOutputs holds prior_state's outputs, with their marks.
	StateOutputs map[string]*Value
	// Root is never nil, but is empty in a plan without a configuration.
	Root      *Module
	Providers map[string]*Provider
	// Source is what a source added, or nil.
	Source *SourceFacts
	// Printed is nil unless the plan was read from its text.
	Printed *Printed

	hasErroredKey bool
}

// SourceFacts is what only a saved plan or a configuration folder tells. The
// rest of what a source knows is added to the configuration itself.
type SourceFacts struct {
	// Path is what the user named, unless IsFound is set.
	Path    string
	IsFound bool
	// Hash covers the code, and CodeHash does so without comments and layout.
	Hash, CodeHash string
	// Backend and Workspace are from a saved plan.
	Backend, Workspace string
	// Sums holds a checksum of the code in each module's folder.
	Sums map[string]string
	// EarlierReads maps a data source's address to its result in the last run.
	// It is nil if the source does not hold those results.
	EarlierReads map[string]*Value
	// ProviderVersions maps a provider's full name to its locked version.
	ProviderVersions map[string]string
	// Unread lists the modules whose code a folder lacks. They and the modules
	// below them are known from the JSON alone.
	Unread []string
	// Files is where the code finds the files that it reads.
	Files Files
	// Computed holds what the code gives for the entries' unknown values.
	Computed map[*Change]*Computed
	// Folder is the root module's on disk. It is set only along with the old code.
	Folder string
	// Ignores answers for [SourceFacts.IsIgnored].
	Ignores func(name string) bool
}

// IsIgnored reports whether git ignores a file, which is named relative to the root
// module, as in a [Span]. Such a file is no edit, and must not be quoted. The facts may be nil.
func (s *SourceFacts) IsIgnored(name string) bool {
	return s != nil && s.Ignores != nil && s.Ignores(name)
}

// Files is a tree of files that holds a root module.
type Files struct {
	// Tree is nil where no file can be read.
	Tree fs.FS
	// Dir is the root module's folder in the tree, or ".".
	Dir string
}

// Check is a failed check.
type Check struct {
	Address  string
	Status   tfjson.CheckStatus
	Messages []string
}

// Relevant is an attribute that feeds some change.
type Relevant struct {
	Resource  string `json:"resource"`
	Attribute Path   `json:"attribute"`
}

// Stored is an object in the refreshed state.
type Stored struct {
	Address   addr.Instance
	Deposed   string
	IsTainted bool
	// DependsOn holds block addresses, without instance keys. It is transitive.
	DependsOn []addr.Block

	values, sensitive raw
}

// Values parses the object's attributes, anew on each call.
func (s *Stored) Values() *Value { return parseMarked(s.values, "", s.sensitive) }

// HasMarks reports, without parsing, whether any value is marked sensitive.
func (s *Stored) HasMarks() bool { return s.sensitive.marksAnything() }

// RecordsMarks reports whether the plan is new enough to mark sensitive values.
func (p *Plan) RecordsMarks() bool {
	for _, c := range p.Resources {
		if c.beforeSensitive != "" || c.afterSensitive != "" {
			return true
		}
	}
	return p.FormatVersion != "0.1"
}

// Block returns the configuration of the resource at address, or nil.
func (p *Plan) Block(address addr.Instance) *Block {
	if module := p.Module(address.Module); module != nil {
		return module.Blocks[address.Resource]
	}
	return nil
}

// Module returns the configuration of a module instance such as
// `module.a["x"].module.b`, or nil if it is no longer called.
func (p *Plan) Module(instance addr.Module) *Module { return p.Root.Descend(instance) }

// ProviderKey finds the provider block that a resource uses. Before Terraform
// 1.2, the key of an inherited one starts with the module's name.
func (p *Plan) ProviderKey(block *Block) string {
	if block == nil {
		return ""
	}
	key := block.ProviderKey
	if provider := p.Providers[key]; provider == nil || len(provider.Arguments) == 0 {
		return key[strings.LastIndexByte(key, ':')+1:]
	}
	return key
}
