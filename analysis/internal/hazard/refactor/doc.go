// Package refactor owns the rules that find objects which are destroyed only
// because their address changes, and the moved blocks that keep them.
package refactor
