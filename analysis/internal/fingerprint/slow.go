package fingerprint

import "golang.org/x/crypto/argon2"

// The cost of the slow hash is part of the review file's format.
const (
	slowPasses    = 2
	slowMemoryKiB = 19 * 1024
	slowLength    = 16
)

// Slow hashes what may be guessable, so that each guess is costly.
func Slow(secret, salt []byte) []byte {
	return argon2.IDKey(secret, salt, slowPasses, slowMemoryKiB, 1, slowLength)
}

// Together returns the slow hash of the secrets of several sealed plans, which
// must be in the order of their units' names.
func Together(takers []*Taker) func(salt []byte) []byte {
	return func(salt []byte) []byte {
		var all []byte
		for _, t := range takers {
			if t.allSecrets != nil {
				all = appendText(appendText(all, t.unit), string(t.allSecrets()))
			}
		}
		return Slow(all, salt)
	}
}
