//go:build unix

package main

import (
	"bufio"
	"crypto/sha256"
	"fmt"
	"strconv"
	"strings"
)

// These shapes tempt a search to compare everything with everything.

// word returns a made-up name that shares nothing with its neighbours.
func word(i, version int) string {
	return fmt.Sprintf("%x", sha256.Sum256(fmt.Append(nil, i, version)))[:17]
}

// listed joins count items with commas.
func listed(count int, item func(i int) string) string {
	items := make([]string, count)
	for i := range items {
		items[i] = item(i)
	}
	return strings.Join(items, ",")
}

func change(address, action, before, after, unknown string) string {
	resource := strings.Split(address, ".")
	return fmt.Sprintf(`{"address":%q,"type":%q,"change":{"actions":[%q],"before":%s,"after":%s,"after_unknown":{%s}}}`,
		address, resource[len(resource)-2], action, before, after, unknown)
}

func block(address, argument, reference string) string {
	return fmt.Sprintf(`{"address":%q,"expressions":{%q:{"references":[%q]}}}`, address, argument, reference)
}

func writePlan(out *bufio.Writer, changes, blocks, calls, variables string) {
	printf(out, planStart+`%s],"variables":{%s},"configuration":{"root_module":{"resources":[%s],"module_calls":{%s}}}}`, changes, variables, blocks, calls)
}

func newInputs(count int) string {
	return listed(count, func(i int) string {
		return change(fmt.Sprint("terraform_data.b", i), "update", `{"input":"`+word(i, 1)+`"}`, `{"input":"`+word(i, 2)+`"}`, "")
	})
}

func writeLocalUsers(out *bufio.Writer, count int) {
	blocks := listed(count, func(i int) string {
		return block(fmt.Sprint("terraform_data.b", i), "input", fmt.Sprint("local.m.k", i))
	})
	writePlan(out, newInputs(count), blocks, "", "")
}

func localUsers(count, version int) string {
	var entries, blocks strings.Builder
	for i := range count {
		fmt.Fprintf(&entries, "k%d = %q\n", i, word(i, version))
		fmt.Fprintf(&blocks, "resource \"terraform_data\" \"b%d\" { input = local.m.k%[1]d }\n", i)
	}
	return "locals {\nm = {\n" + entries.String() + "}\n}\n" + blocks.String()
}

func writeTenants(out *bufio.Writer, count int) {
	changes := listed(count, func(i int) string {
		return change(fmt.Sprintf(`terraform_data.all["k%d"]`, i), "update", `{"input":"`+word(i, 1)+`"}`, `{"input":"`+word(i, 2)+`"}`, "")
	})
	writePlan(out, changes, `{"address":"terraform_data.all","for_each_expression":{"references":["local.m"]},`+
		`"expressions":{"input":{"references":["each.value.name","each.value"]}}}`, "", "")
}

func tenants(count, version int) string {
	entries := listed(count, func(i int) string { return fmt.Sprintf("\nk%d = { name = %q }", i, word(i, version)) })
	return "locals {\nm = {" + entries + "\n}\n}\n" + `resource "terraform_data" "all" {` + "\nfor_each = local.m\ninput = each.value.name\n}\n"
}

func writeVariables(out *bufio.Writer, count int) {
	blocks := listed(count, func(i int) string { return block(fmt.Sprint("terraform_data.b", i), "input", "local.inputs") })
	writePlan(out, newInputs(count), blocks, "", listed(count, func(i int) string { return fmt.Sprintf(`"v%d":{"value":%q}`, i, word(i, 2)) }))
}

func writeWaitingCalls(out *bufio.Writer, count int) {
	changes := listed(count, func(i int) string {
		return change(fmt.Sprint("module.base.aws_sqs_queue.q", i), "update", `{"delay_seconds":0}`, `{"delay_seconds":1}`, "") + "," +
			change(fmt.Sprintf("module.m%d.data.aws_region.here", i), "read", "null", "{}", `"name":true`) + "," +
			change(fmt.Sprintf("module.m%d.aws_iam_role.app", i), "update", `{"description":"eu-west-1"}`, "{}", `"description":true`)
	})
	queues := listed(count, func(i int) string { return fmt.Sprintf(`{"address":"aws_sqs_queue.q%d"}`, i) })
	inner := `{"address":"data.aws_region.here"},` + block("aws_iam_role.app", "description", "data.aws_region.here.name")
	writePlan(out, changes, "", `"base":{"module":{"resources":[`+queues+`]}},`+listed(count, func(i int) string {
		return fmt.Sprintf(`"m%d":{"depends_on":["module.base"],"module":{"resources":[%s]}}`, i, inner)
	}), "")
}

func writeNewKeys(out *bufio.Writer, count int) {
	record := func(i, version int) (address, values string) {
		key := fmt.Sprintf("v%dk%d", version, i)
		return fmt.Sprintf("aws_route53_record.all[%q]", key), fmt.Sprintf(`{"name":%q,"records":[%q]}`, key, word(i, version))
	}
	changes := listed(count, func(i int) string {
		gone, old := record(i, 1)
		fresh, planned := record(i, 2)
		return change(gone, "delete", old, "null", "") + "," + change(fresh, "create", "null", planned, `"id":true`)
	})
	records := listed(count, func(i int) string { return fmt.Sprintf(`"v2k%d":[%q]`, i, word(i, 2)) })
	writePlan(out, changes, `{"address":"aws_route53_record.all","for_each_expression":{"references":["var.records"]},`+
		`"expressions":{"records":{"references":["each.value"]}}}`, "", `"records":{"value":{`+records+`}}`)
}

func writeAddresses(out *bufio.Writer, count int) {
	addresses := func(version int) string {
		return "[" + listed(count, func(i int) string { return fmt.Sprintf(`"10.%d.%d.%d/32"`, version, i>>8, i&255) }) + "]"
	}
	writePlan(out, change("aws_wafv2_ip_set.all", "update", `{"addresses":`+addresses(1)+"}", `{"addresses":`+addresses(2)+"}", ""),
		block("aws_wafv2_ip_set.all", "addresses", "var.addresses"), "", `"addresses":{"value":`+addresses(2)+"}")
}

func writeStatements(out *bufio.Writer, count int) {
	policy := func(version int) string {
		return `{"policy":` + strconv.Quote(`{"Statement":[`+listed(count, func(i int) string {
			return fmt.Sprintf(`{"Effect":"Allow","Action":["s3:Get%d","s3:Put%[1]dv%d"],"Resource":["arn:aws:s3:::b%[1]d/*","arn:aws:s3:::b%[1]d-%[2]d"]}`, i, version)
		})+"]}") + "}"
	}
	writePlan(out, change("aws_iam_policy.all", "update", policy(1), policy(2), ""), block("aws_iam_policy.all", "policy", "local.policy"), "", "")
}
