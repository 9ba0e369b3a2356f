// Package loss owns the rules that warn of data that an apply would destroy.
package loss
