package secret

// byteClasses tells in one load what a byte can be a part of. Every byte of a plan is asked.
var byteClasses = func() (all [256]uint8) {
	for b := range all {
		switch {
		case 'a' <= b|0x20 && b|0x20 <= 'z' || '0' <= b && b <= '9':
			all[b] = inName | inBase64
		case b == '_' || b == '-':
			all[b] = inName
		case b == '+' || b == '/':
			all[b] = inBase64
		}
	}
	return all
}()

const (
	inName = 1 << iota
	inBase64
)

func isAlphanumeric(b byte) bool { return byteClasses[b] == inName|inBase64 }

func isNamePart(b byte) bool { return byteClasses[b]&inName != 0 }

func isBase64(b byte) bool { return byteClasses[b]&inBase64 != 0 }

// starts is a set of the first two bytes of some words.
type starts [256][4]uint64

func startsOf(words []string) *starts {
	all := new(starts)
	for _, word := range words {
		all[word[0]][word[1]/64] |= 1 << (word[1] % 64)
	}
	return all
}

func (s *starts) has(first, second byte) bool { return s[first][second/64]&(1<<(second%64)) != 0 }
