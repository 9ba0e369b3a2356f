locals {
  workloads = {
    broker = { names = ["broker.mesh.internal"] }
    ledger = { names = ["ledger.mesh.internal"], hours = 720 }
    portal = { names = ["portal.mesh.internal", "www.mesh.internal"] }
  }
  agent = { datacenter = "fra1", encrypt = random_id.gossip.b64_std, verify_outgoing = true }
}

module "authority" {
  source = "./authority"
  curve  = "P256"
}

module "leaf" {
  source   = "./leaf"
  for_each = local.workloads

  spec   = each.value
  issuer = module.authority.issuer
}

resource "random_id" "gossip" {
  byte_length = 32
}

resource "local_sensitive_file" "agent" {
  count    = 2
  filename = "out/agent-${count.index}.json"
  content  = jsonencode(merge(local.agent, { node_name = "agent-${count.index}" }))
}

resource "local_file" "trust_bundle" {
  filename = "out/ca.pem"
  content  = module.authority.certificate
}
