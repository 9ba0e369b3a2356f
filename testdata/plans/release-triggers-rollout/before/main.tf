variable "rollout" {
  type    = object({ schema = string, channel = string })
  default = { schema = "20261104", channel = "stable" }
}

module "region" {
  source   = "./region"
  for_each = { eu = 2, us = 2 }

  name    = each.key
  cells   = each.value
  rollout = var.rollout
}

resource "terraform_data" "jwks" {
  input = { for name, region in module.region : name => region.fingerprint }
}

resource "terraform_data" "smoke" {
  for_each = toset(["login", "checkout"])
  input    = "tests/${each.key}.hurl"
}
