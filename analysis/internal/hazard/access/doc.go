// Package access owns the rules that warn of a change in who may reach what.
package access
