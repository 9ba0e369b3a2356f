package ui

import (
	"regexp"
	"strings"

	"planreview/analysis/report"
	"planreview/ui/internal/text"
)

func unitPrefix(name string) text.Line {
	if name == "" {
		return nil
	}
	return text.Muted.Text(name + ": ")
}

// address is the change's label in two parts, leaving out a module that is
// already named.
func address(c *report.Change, within string) (module, name string) {
	if c.Module == "" {
		return "", c.Label()
	}
	name = strings.TrimPrefix(c.Label(), c.Module+".")
	if c.Module == within {
		return "", name
	}
	return c.Module + ".", name
}

// moduleWord matches each "module." of an address, and steps over its keys.
var moduleWord = regexp.MustCompile(`("(?:[^"\\]|\\.)*")|module\.([^.[]*)`)

// modulePath fits a module's address to the width. The words "module." go
// first, and then the outer modules.
func modulePath(tone text.Tone, module string, width int) text.Line {
	if path := tone.Text(module); path.Width() <= width {
		return path
	}
	return text.Cat(text.Muted.Text("…"), tone.Text(moduleWord.ReplaceAllString(module, "$1$2"))).CutStart(width)
}

// shortName is the change's label without its module.
func shortName(c *report.Change) string {
	_, name := address(c, c.Module)
	return name
}

// changeLine names a change in full, with its action and unit.
func changeLine(c *report.Change) text.Line {
	module, name := address(c, "")
	return text.Cat(symbol(c.Action), unitPrefix(c.Unit.Name), text.Muted.Text(module), text.Plain.Text(name))
}
