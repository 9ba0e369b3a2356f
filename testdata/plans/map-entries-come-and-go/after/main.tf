locals {
  services = {
    cart = { port = 8100, team = "shop" }


    login = { port = 8300, team = "identity" }

    search = { port = 9443, team = "shop" }

    ledger = { port = 8600, team = "money" }
  }
}
resource "random_password" "token" {
  for_each = local.services
  length   = 24
}
resource "terraform_data" "service" {
  for_each = local.services
  input    = { name = each.key, port = each.value.port, team = each.value.team }
}
resource "null_resource" "probe" {
  for_each = local.services
  triggers = { url = "http://${each.key}.internal:${each.value.port}/health" }
}
resource "local_file" "dashboard" {
  filename = "out/dashboard.json"
  content  = jsonencode({ title = "Production services", panels = [for name, s in local.services : { title = name, query = "up{job=\"${name}\"}" }] })
}
resource "terraform_data" "firewall" {
  input = [for s in local.services : s.port]
}
resource "local_file" "owners" {
  filename = "out/OWNERS"
  content  = join("\n", [for name, s in local.services : "/${name}/ @${s.team}"])
}
