variable "name" { type = string }
variable "cells" { type = number }
variable "rollout" { type = object({ schema = string, channel = string }) }

resource "terraform_data" "schema" {
  input = var.rollout.schema
}

resource "time_static" "migrated" {
  lifecycle {
    replace_triggered_by = [terraform_data.schema]
  }
}

resource "tls_private_key" "signing" {
  algorithm = "ED25519"
}

resource "terraform_data" "publish_key" {
  triggers_replace = [tls_private_key.signing.public_key_pem]
}

module "cell" {
  source = "./cell"
  count  = var.cells

  name     = format("%s-%02d", var.name, count.index + 1)
  settings = { channel = var.rollout.channel, migrated_at = time_static.migrated.rfc3339 }
}

output "fingerprint" { value = tls_private_key.signing.public_key_fingerprint_sha256 }
