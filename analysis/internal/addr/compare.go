package addr

import (
	"cmp"
	"strings"
)

// Compare orders addresses as people do, with [2] before [10].
func Compare(a, b string) int {
	same := 0
	for same < len(a) && same < len(b) && a[same] == b[same] {
		same++
	}
	start := same
	for start > 0 && isDigit(a[start-1]) {
		start--
	}
	if start > 0 && a[start-1] == '[' {
		if order := cmp.Compare(leadingDigits(a[start:]), leadingDigits(b[start:])); order != 0 {
			return order
		}
	}
	return strings.Compare(a[same:], b[same:])
}

func isDigit(b byte) bool { return '0' <= b && b <= '9' }

func leadingDigits(text string) int {
	n := 0
	for n < len(text) && isDigit(text[n]) {
		n++
	}
	return n
}
