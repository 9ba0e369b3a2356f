package cause

import (
	"slices"
	"strings"
)

// splitDocuments gives each setting that differs in a script or a YAML text an
// edit of its own, as each member of a JSON text has, since several causes may
// meet in one template. A text that is supplied whole stays one edit, and so
// does one with a secret, which its parts might not be seen to hold.
func (s *Search) splitDocuments() {
	var supplied map[string]bool
	for _, n := range s.nodes {
		for i := len(n.edits) - 1; i >= 0; i-- {
			e := n.edits[i]
			if e.form != known || e.isExplained() || e.doubtful || !isDocument(e) {
				continue
			}
			parts := e.parts()
			if len(parts) < 2 || s.isSecret(e) {
				continue
			}
			if supplied == nil {
				supplied = s.suppliedLines()
			}
			if !slices.ContainsFunc(e.change().fresh, func(line string) bool { return supplied[line] }) {
				n.edits = slices.Replace(n.edits, i, i+1, parts...)
			}
		}
	}
}

// parts returns an edit for each setting that gets a new value, and one for all
// other lines that differ. It returns none for one line, or for a rewritten text.
func (e *edit) parts() []*edit {
	gone, fresh := e.change().gone, e.change().fresh
	if lines := max(len(gone), len(fresh)); lines < 2 || lines > candidatesTried {
		return nil
	}
	var parts []*edit
	add := func(old, planned string) {
		part := *e
		part.old, part.new, part.delta, part.isPart = []string{old}, []string{planned}, nil, true
		parts = append(parts, &part)
	}
	restOld, restNew := e.old[0], e.new[0]
	for _, line := range gone {
		name := settingOf(line)
		if planned := onlyLineOf(name, fresh); planned != "" && onlyLineOf(name, gone) != "" {
			add(line, planned)
			restOld, restNew = withoutLine(restOld, line), withoutLine(restNew, planned)
		}
	}
	if len(parts) < max(len(gone), len(fresh)) {
		add(restOld, restNew)
	}
	return parts
}

// settingOf returns the name that a line such as "port: 80" or "PORT=80" sets, or "".
func settingOf(line string) string {
	return strings.Trim(line[:max(0, strings.IndexAny(line, ":="))], ` "'-`)
}

// onlyLineOf returns the line that sets name, or "" unless there is just one.
func onlyLineOf(name string, lines []string) string {
	sets := func(line string) bool { return settingOf(line) == name }
	at := slices.IndexFunc(lines, sets)
	if name == "" || at < 0 || slices.ContainsFunc(lines[at+1:], sets) {
		return ""
	}
	return lines[at]
}

func withoutLine(text, trimmed string) string {
	start := 0
	for line := range strings.Lines(text) {
		if strings.TrimSpace(line) == trimmed {
			return text[:start] + text[start+len(line):]
		}
		start += len(line)
	}
	return text
}

// setting returns the name of what e sets: its key, or in a text, that of the one
// line that gets a new value.
func (e *edit) setting() string {
	if !isDocument(e) {
		return e.key
	}
	if d := e.change(); len(d.gone) == 1 && len(d.fresh) == 1 && onlyLineOf(settingOf(d.gone[0]), d.fresh) != "" {
		return settingOf(d.gone[0])
	}
	return e.key
}

// suppliedLines returns the lines of the texts that variables and lookups hold.
func (s *Search) suppliedLines() map[string]bool {
	lines := map[string]bool{}
	note := func(texts []string) {
		for _, text := range texts {
			if hasLines(text) {
				for line := range strings.Lines(text) {
					lines[strings.TrimSpace(line)] = true
				}
			}
		}
	}
	for _, v := range s.variables {
		note(v.texts)
	}
	for key, lookups := range s.state.lookups {
		if key.within == "" && !renders(key.block) {
			for _, l := range lookups {
				note(texts(l.result()))
			}
		}
	}
	return lines
}
