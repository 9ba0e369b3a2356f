data "local_file" "egress" {
  filename = "published/vendor-egress.txt"
}

resource "random_password" "login" {
  for_each = local.services

  length  = 32
  keepers = { epoch = var.password_epoch[each.value.env] }
}

resource "terraform_data" "login" {
  for_each = local.services
  input    = { name = "svc_${each.value.env}_${each.value.role}", role = terraform_data.role[each.key].id, password = random_password.login[each.key].result }
}

resource "null_resource" "vault_sync" {
  for_each = local.services
  triggers = { path = "warehouse/${each.key}", version = sha256(random_password.login[each.key].result) }
}

resource "terraform_data" "network_policy" {
  for_each = { for k, r in local.services : k => r if r.role != "transformer" }
  input    = { login = terraform_data.login[each.key].id, allow = compact(split("\n", data.local_file.egress.content)) }
}
