package main

import (
	"errors"
	"strings"
)

// nonEmpty is a flag that refuses "", so that an unset shell variable does not
// fall back to the default, and so to another environment's review.
type nonEmpty string

func (n *nonEmpty) String() string { return string(*n) }

func (n *nonEmpty) Type() string { return "string" }

func (n *nonEmpty) Set(value string) error {
	if strings.TrimSpace(value) == "" {
		return errors.New("it is empty; give a value or leave the flag out")
	}
	*n = nonEmpty(value)
	return nil
}
