package applylog

import (
	"path"
	"regexp"
	"strings"
)

// The x/ansi module strips these too, but analysis imports no terminal library.
var escapeSequence = regexp.MustCompile(`\x1b(?:\[[0-?]*[ -/]*[@-~]|\][^\a\x1b]*(?:\a|\x1b\\))`)

const (
	date  = `(?:\d{4}[-/]\d\d[-/]\d\d(?:[T ]|UTC)|[A-Z][a-z]{2} [ \d]\d )`
	clock = `\d\d:\d\d:\d\d(?:[.,]\d+)?(?:Z| ?[+-]\d\d:?\d\d| UTC)?`
)

var (
	// stamp is what CI systems and `ts` put first: GitHub's job and step, a time,
	// GitLab's stream, CodeBuild's and Compose's container.
	stamp = regexp.MustCompile(`^(?:[\w.-]+ +\| ?|\[Container\] )?(?:(?:[^\t]+\t[^\t]+\t)?\x{feff}?[\[(]?` +
		date + `?` + clock + `[\])]?:?(?: \d\d[OE]\+?)?(?: |\t|$))*(?:##\[\w+\]|::error::)?`)
	// terragruntPrefix is a level, a unit and the program's name.
	terragruntPrefix = regexp.MustCompile(
		`^(?:(STDOUT|STDERR|INFO|WARN|ERROR|DEBUG|TRACE) +)?(?:\[([^\]\s]+)\](?: |$))?(?:(?:terraform|tofu)(?:[-_]v?\d[\w.-]*|\.exe)?:(?: |$))?`)
)

// line is a line of the log without what was put in front of it.
type line struct {
	text, unit string
	// isTerragrunts marks a message of Terragrunt's own.
	isTerragrunts bool
}

func bare(text string) line {
	text = strings.TrimRight(text, "\r\n")
	if strings.Contains(text, "\x1b") {
		text = escapeSequence.ReplaceAllString(text, "")
	}
	// A terminal shows only what follows the last carriage return.
	text = text[strings.LastIndexByte(text, '\r')+1:]
	text = text[len(stamp.FindString(text)):]
	prefix := terragruntPrefix.FindStringSubmatch(text)
	return line{
		text: text[len(prefix[0]):], unit: unitName(prefix[2]),
		isTerragrunts: prefix[1] != "" && !strings.HasPrefix(prefix[1], "STD") && !strings.HasSuffix(strings.TrimSpace(prefix[0]), ":"),
	}
}

// unitName turns a unit's working folder into its name.
func unitName(folder string) string {
	folder, _, _ = strings.Cut(strings.ReplaceAll(folder, `\`, "/"), "/.terragrunt-cache")
	if folder = path.Clean(folder); folder == "." {
		return ""
	}
	return folder
}
