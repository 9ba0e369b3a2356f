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
