locals {
  hosts = ["jump-a", "jump-b"]
}

module "host" {
  source   = "./host"
  for_each = toset(local.hosts)
  name     = each.key
}

removed {
  from = module.vpn

  lifecycle {
    destroy = false
  }
}

resource "random_password" "break_glass" {
  length = 28
}

locals {
  console_login = "rescue:${random_password.break_glass.result}"
}

resource "local_sensitive_file" "envelope" {
  for_each = toset(["office", "vault"])
  filename = "out/envelope-${each.key}.txt"
  content  = local.console_login
}
