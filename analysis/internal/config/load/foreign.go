package load

import "github.com/hashicorp/hcl/v2/hclsyntax"

// CheckComplexity holds HCL that is no Terraform code to the same limits, before
// it is parsed.
func CheckComplexity(name string, text []byte) error {
	return checkComplexity(newFile(name, text), hclsyntax.LexConfig)
}
