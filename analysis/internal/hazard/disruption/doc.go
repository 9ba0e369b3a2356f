// Package disruption owns the rules that warn of a service being interrupted.
package disruption
