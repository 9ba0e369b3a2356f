package report

// Bundle is what a report that was read from a bundle has in place of its secrets:
// their slow hashes, computed beforehand with one salt.
type Bundle struct {
	Salt string
	// Hashes is keyed by what is hashed, and in which unit.
	Hashes map[string]string
	// IsPooled is set where so many units have secrets that Hashes holds only those of all together.
	IsPooled bool
	// IsReleased is set on a bundle of format 1, which has only the released hashes.
	IsReleased bool
}
