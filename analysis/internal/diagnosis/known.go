package diagnosis

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"planreview/analysis/internal/applylog"
)

// knownError is one kind of error, with what to tell of it.
type knownError struct {
	// pattern is sought in the summary and the detail, joined on one line.
	pattern              string
	title, cause, remedy string
	// isAboutTheRun marks an error that belongs to no change.
	isAboutTheRun bool
	// appliesNothing marks an error that ends a run before its first change.
	appliesNothing bool
	// changesAction marks an error that brings other inconsistencies with it.
	changesAction bool
}

// matcher is a known error, ready for use.
type matcher struct {
	*regexp.Regexp
	*knownError
}

// matchers compiles the tables when they are first needed, so that no other
// command pays for it. The first entry that matches wins.
var matchers = sync.OnceValue(func() []matcher {
	var all []matcher
	for _, known := range slices.Concat(inconsistencies(), terraformErrors(), providerErrors()) {
		all = append(all, matcher{regexp.MustCompile(known.pattern), &known})
	}
	return all
})

func recognise(e applylog.Error) *knownError {
	text := strings.Join(strings.Fields(e.Summary+" "+e.Detail), " ")
	for _, m := range matchers() {
		if m.MatchString(text) {
			return m.knownError
		}
	}
	return nil
}
