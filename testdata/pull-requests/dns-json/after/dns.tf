variable "default_ttl" {
  type    = number
  default = 900
}

data "terraform_remote_state" "edge" {
  backend = "local"
  config  = { path = "edge.tfstate" }
}

locals {
  zones           = { for f in fileset("${path.module}/zones", "*.json") : trimsuffix(f, ".json") => jsondecode(file("${path.module}/zones/${f}")) }
  mail_hosts      = ["5 in.postbox.example"]
  old_nameservers = ["ns1.olddns.example", "ns2.olddns.example"]

  records = { for r in flatten([
    for zone, z in local.zones : [for r in z.records : {
      zone   = zone
      fqdn   = r.name == "@" ? zone : "${r.name}.${zone}"
      type   = r.type
      ttl    = can(r.edge) ? 60 : try(r.ttl, var.default_ttl)
      values = try(r.mail, false) ? tolist(local.mail_hosts) : tolist(try(r.values, data.terraform_remote_state.edge.outputs.addresses[r.edge]))
    }]
  ]) : "${r.fqdn} ${r.type}" => r }
}

resource "terraform_data" "zone" {
  for_each = local.zones
  input    = { name = each.key, comment = "Managed in the dns repository" }

  lifecycle {
    ignore_changes = [input]
  }
}

resource "terraform_data" "record" {
  for_each = local.records
  input = {
    zone_id = terraform_data.zone[each.value.zone].id
    name    = each.value.fqdn
    type    = each.value.type
    ttl     = each.value.ttl
    values  = each.value.values
  }
}

resource "terraform_data" "probe" {
  for_each = { for k, r in local.records : r.fqdn => r if r.type == "A" && r.zone != "larkspur-labs.example" }
  input    = { host = each.key, expect = each.value.values, every = 900 }
}

resource "terraform_data" "caa" {
  for_each = terraform_data.zone
  input    = { zone_id = each.value.id, name = each.key, type = "CAA", ttl = 3600, values = ["0 issue \"ca.larkspur.example\""] }
}
