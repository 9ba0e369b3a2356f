// Package planstate owns the rules about a plan as a whole: whether it is all
// there, and whether its changes were asked for.
package planstate
