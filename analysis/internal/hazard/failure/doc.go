// Package failure owns the rules that foresee an apply that stops halfway. A
// finding is likely only for a pattern that was reproduced with a real
// Terraform and provider.
package failure
