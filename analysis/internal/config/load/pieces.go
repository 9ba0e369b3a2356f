package load

import (
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"planreview/analysis/internal/plan"
)

// pieces holds the top-level blocks of the files that were parsed. A version with a few
// edits consists mostly of those, so only the text between them needs parsing.
type pieces struct {
	// byStart is keyed by a file's path and a block's first line.
	byStart map[[2]string][]piece
	// resources holds what is made of each resource block, before it is put in a module.
	resources map[*block]plan.Block
	// work counts the bytes that were parsed, and as many for each block as it takes to reuse it.
	work int
}

const workOfReuse = 4

// piece is a block with its whole lines.
type piece struct {
	text  string
	block *block
}

// ReadTrial is [Versions.Read] for a version that is only computed. It shares expressions
// with other trials, and its spans have the right text but may have another version's position.
func (v *Versions) ReadTrial(files plan.Files) (Code, error) {
	if v.pieces == nil {
		v.pieces = &pieces{byStart: map[[2]string][]piece{}, resources: map[*block]plan.Block{}}
		for key, syntax := range v.syntax {
			if syntax != nil {
				v.pieces.learn(&file{path: key[0], text: key[1]}, syntax)
			}
		}
	}
	return v.read(files, v.pieces)
}

// TrialWork tells how much all trials have cost so far, as so many bytes of code to parse.
func (v *Versions) TrialWork() int {
	if v.pieces == nil {
		return 0
	}
	return v.pieces.work
}

// learn returns the blocks of a parsed file, and remembers those that have their lines to themselves.
func (p *pieces) learn(f *file, syntax *hclsyntax.Body) []*block {
	blocks := newBody(f, syntax).blocks
	for i, written := range syntax.Blocks {
		at := written.Range()
		if at.Start.Column != 1 || !strings.HasPrefix(f.text[at.End.Byte:], "\n") {
			continue
		}
		text := f.text[at.Start.Byte : at.End.Byte+1]
		key := [2]string{f.path, firstLine(text)}
		if known := p.byStart[key]; len(known) < mostAlike && !slices.ContainsFunc(known, func(other piece) bool { return other.text == text }) {
			p.byStart[key] = append(known, piece{text, blocks[i]})
		}
	}
	return blocks
}

// mostAlike bounds the search among blocks that start alike, as all locals do.
const mostAlike = 64

func firstLine(text string) string {
	line, _, _ := strings.Cut(text, "\n")
	return line
}

// declare returns nil where the files have to be read whole.
func (p *pieces) declare(files []*file) *declarations {
	// An override edits the blocks that it applies to.
	if slices.ContainsFunc(files, func(f *file) bool { return f.isJSON() || f.isOverride() }) {
		return nil
	}
	d := newDeclarations()
	for _, f := range files {
		if blocks, ok := p.blocksOf(f); !ok || d.add(blocks, false) != nil {
			return nil
		}
	}
	return d
}

// blocksOf fails if the text between two known blocks cannot be parsed by itself. That is
// also so where a block's text only stands in a comment or a heredoc.
func (p *pieces) blocksOf(f *file) (blocks []*block, ok bool) {
	done := 0
	parseUpTo := func(end int) bool {
		between := &file{path: f.path, text: f.text[done:end]}
		if strings.TrimSpace(between.text) == "" {
			return true
		}
		p.work += len(between.text)
		syntax, err := between.parseNative()
		if err == nil {
			blocks = append(blocks, p.learn(between, syntax)...)
		}
		return err == nil
	}
	for at := 0; at < len(f.text); {
		line := firstLine(f.text[at:])
		known := p.byStart[[2]string{f.path, line}]
		found := slices.IndexFunc(known, func(other piece) bool { return strings.HasPrefix(f.text[at:], other.text) })
		if found < 0 {
			at += len(line) + 1
			continue
		}
		if !parseUpTo(at) {
			return nil, false
		}
		blocks = append(blocks, known[found].block)
		at += len(known[found].text)
		done = at
	}
	ok = parseUpTo(len(f.text))
	return blocks, ok
}

// resource reads a resource block, or takes what an earlier trial has read. The pieces may be nil.
func (p *pieces) resource(b *block) plan.Block {
	if p == nil {
		return b.resource()
	}
	p.work += workOfReuse
	read, isKnown := p.resources[b]
	if !isKnown {
		read = b.resource()
		p.resources[b] = read
	}
	return read
}
