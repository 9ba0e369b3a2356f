variable "domain" { type = string }

locals {
  hosts = {
    edge  = { role = "proxy", size = "small", ports = [80, 443], public = true }
    api   = { role = "app", size = "large", ports = [8080], public = true }
    batch = { role = "worker", size = "medium", ports = [], public = false }
    db    = { role = "database", size = "large", ports = [5432], public = false }
  }
  fqdns = { for name, host in local.hosts : name => host.public ? "${name}.${var.domain}" : "${name}.local" }
}

resource "terraform_data" "machine" {
  for_each         = local.hosts
  triggers_replace = { size = each.value.size }
  input            = each.value.role
}

resource "local_file" "host" {
  for_each = local.hosts
  filename = "out/${each.key}.yaml"
  content  = templatefile("host.tftpl", merge(each.value, { fqdn = local.fqdns[each.key] }))
}

resource "null_resource" "enrol" {
  for_each = local.hosts
  triggers = { machine = terraform_data.machine[each.key].id }
}

resource "terraform_data" "dns" {
  for_each = { for name, host in local.hosts : name => host if host.public }
  input    = { name = local.fqdns[each.key], ttl = 300 }
}

resource "local_file" "inventory" {
  filename = "out/inventory.json"
  content  = jsonencode({ for name, machine in terraform_data.machine : name => machine.id })
}

module "report" {
  source = "./job"
  name   = "weekly-report"
}
