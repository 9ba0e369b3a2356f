variable "leaf_days" { type = number }

locals {
  teams = { pay = "Money Movement", edge = "Traffic" }
  services = {
    ledger  = { team = "pay" }
    billing = { team = "pay" }
    gateway = { team = "edge" }
    cdn     = { team = "edge" }
  }
}

resource "tls_private_key" "ca" {
  algorithm   = "ECDSA"
  ecdsa_curve = "P256"
}

resource "tls_self_signed_cert" "ca" {
  private_key_pem       = tls_private_key.ca.private_key_pem
  is_ca_certificate     = true
  validity_period_hours = 87600
  allowed_uses          = ["cert_signing"]
  subject { common_name = "mesh root" }
}

module "identity" {
  source   = "./identity"
  for_each = local.services
  name     = each.key
  unit     = local.teams[each.value.team]
  days     = var.leaf_days
  ca       = { key = tls_private_key.ca.private_key_pem, cert = tls_self_signed_cert.ca.cert_pem }
}

resource "local_file" "pins" {
  filename = "out/pins.json"
  content  = jsonencode({ for name, identity in module.identity : name => identity.fingerprint })
}
