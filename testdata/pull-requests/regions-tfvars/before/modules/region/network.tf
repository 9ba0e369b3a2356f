resource "terraform_data" "network" {
  triggers_replace = { cidr = var.settings.cidr }
  input            = { region = var.region }
}

resource "terraform_data" "subnet" {
  for_each         = toset(var.settings.zones)
  triggers_replace = { network = terraform_data.network.id, cidr = cidrsubnet(var.settings.cidr, 4, index(["a", "b", "c", "d"], each.key)) }
  input            = { zone = "${var.region}${each.key}" }
}

resource "null_resource" "route" {
  for_each = terraform_data.subnet
  triggers = { subnet = each.value.id, destination = "0.0.0.0/0" }
}

resource "terraform_data" "admin_rule" {
  for_each = var.office_ranges
  input    = { network = terraform_data.network.id, from = each.value, port = 22, description = "${each.key} office" }
}

resource "terraform_data" "firewall" {
  input = { name = "edge-${var.region}", deny = var.blocklist }
}

resource "terraform_data" "balancer" {
  triggers_replace = terraform_data.network.id
  input            = { subnets = [for s in terraform_data.subnet : s.id] }
}

output "network_id" { value = terraform_data.network.id }
output "balancer_id" { value = terraform_data.balancer.id }
