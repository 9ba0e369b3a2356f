data "terraform_remote_state" "security" {
  backend = "local"
  config  = { path = "security.tfstate" }
}

locals {
  blocklist = data.terraform_remote_state.security.outputs.blocked_ranges
  networks = {
    dublin   = module.dublin.network_id
    oregon   = module.oregon.network_id
    sydney   = module.sydney.network_id
    virginia = module.virginia.network_id
  }
}

resource "terraform_data" "peering" {
  for_each         = toset(["oregon", "dublin", "sydney"])
  triggers_replace = { hub = local.networks.virginia, spoke = local.networks[each.key] }
}

resource "terraform_data" "accelerator" {
  input = { endpoints = [module.virginia.balancer_id, module.oregon.balancer_id, module.dublin.balancer_id, module.sydney.balancer_id] }
}

resource "terraform_data" "failover" {
  count = var.failover.enabled ? 1 : 0
  input = { ttl = var.failover.ttl }
}
