package eval

import (
	"errors"
	"path"
	"strings"
	"time"

	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"
	"github.com/zclconf/go-cty/cty/function/stdlib"
)

func stringFunctions() map[string]function.Function {
	return map[string]function.Function{
		"chomp": stdlib.ChompFunc, "format": stdlib.FormatFunc, "formatdate": stdlib.FormatDateFunc,
		"formatlist": stdlib.FormatListFunc, "indent": stdlib.IndentFunc, "join": stdlib.JoinFunc, "lower": stdlib.LowerFunc,
		"regex": stdlib.RegexFunc, "regexall": stdlib.RegexAllFunc, "split": stdlib.SplitFunc, "strrev": stdlib.ReverseFunc,
		"substr": stdlib.SubstrFunc, "timeadd": stdlib.TimeAddFunc, "title": stdlib.TitleFunc, "trim": stdlib.TrimFunc,
		"trimprefix": stdlib.TrimPrefixFunc, "trimspace": stdlib.TrimSpaceFunc, "trimsuffix": stdlib.TrimSuffixFunc,
		"upper": stdlib.UpperFunc,

		"basename": onString(path.Base), "dirname": onString(path.Dir),
		"endswith": onTwoStrings(strings.HasSuffix), "startswith": onTwoStrings(strings.HasPrefix),
		"strcontains": onTwoStrings(strings.Contains),
		"replace":     typed(replace, cty.String, cty.String, cty.String),
		"timecmp":     typed(compareTimes, cty.String, cty.String),
	}
}

func onString(change func(string) string) function.Function {
	return typed(func(args []cty.Value) (cty.Value, error) { return cty.StringVal(change(args[0].AsString())), nil }, cty.String)
}

func onTwoStrings(test func(a, b string) bool) function.Function {
	return typed(func(args []cty.Value) (cty.Value, error) {
		return cty.BoolVal(test(args[0].AsString(), args[1].AsString())), nil
	}, cty.String, cty.String)
}

// replace takes what stands between slashes for a regular expression.
func replace(args []cty.Value) (cty.Value, error) {
	if sought := args[1].AsString(); len(sought) > 1 && sought[0] == '/' && sought[len(sought)-1] == '/' {
		return stdlib.RegexReplace(args[0], cty.StringVal(sought[1:len(sought)-1]), args[2])
	}
	return stdlib.Replace(args[0], args[1], args[2])
}

func compareTimes(args []cty.Value) (cty.Value, error) {
	a, aErr := time.Parse(time.RFC3339, args[0].AsString())
	b, bErr := time.Parse(time.RFC3339, args[1].AsString())
	return cty.NumberIntVal(int64(a.Compare(b))), errors.Join(aErr, bErr)
}
