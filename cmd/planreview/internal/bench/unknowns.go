//go:build unix

package main

import (
	"bufio"
	"fmt"
	"strings"
)

// unknownPolicies is a replaced key, and policies of five statements that quote its id.
func unknownPolicies() shape {
	const statements = 5
	policy := func(i int, id string) string {
		all := make([]string, statements)
		for j := range all {
			all[j] = fmt.Sprintf(`{"Action":["s3:GetObject","s3:PutObject"],"Effect":"Allow","Resource":"arn:aws:s3:::%s/%d/%d"}`, id, i, j)
		}
		return `{"Statement":[` + strings.Join(all, ",") + `]}`
	}
	return shape{
		name: "200 policies that wait for one id", file: "policies", count: 200,
		write: func(out *bufio.Writer, count int) {
			printf(out, planStart+`{"address":"terraform_data.key","type":"terraform_data","change":{"actions":["delete","create"],`+
				`"before":{"id":"first"},"after":{},"after_unknown":{"id":true}},"action_reason":"replace_by_request"}`)
			for i := range count {
				printf(out, `,{"address":"terraform_data.p%d","type":"terraform_data","change":{"actions":["update"],`+
					`"before":{"input":%q},"after":{},"after_unknown":{"input":true}}}`, i, policy(i, "first"))
			}
			printf(out, `],"configuration":{"root_module":{"resources":[{"address":"terraform_data.key"}`)
			for i := range count {
				printf(out, `,{"address":"terraform_data.p%d","expressions":{"input":{"references":[%s]}}}`, i,
					strings.TrimSuffix(strings.Repeat(`"terraform_data.key.id","terraform_data.key",`, statements), ","))
			}
			printf(out, "]}}}")
		},
		configuration: func(count, _ int) string {
			var code strings.Builder
			code.WriteString(`resource "terraform_data" "key" {}` + "\n")
			for i := range count {
				fmt.Fprintf(&code, "resource \"terraform_data\" \"p%d\" {\n  input = jsonencode(%s)\n}\n", i, policy(i, "${terraform_data.key.id}"))
			}
			return code.String()
		},
	}
}
