locals {
  hosts = ["jump-a", "jump-b"]
}

module "host" {
  source = "./host"
  count  = length(local.hosts)
  name   = local.hosts[count.index]
}

module "vpn" {
  source = "./host"
  name   = "vpn"
}

resource "random_password" "pw" {
  length = 28
}

locals {
  console_login = "rescue:${random_password.pw.result}"
}

resource "local_sensitive_file" "envelope" {
  for_each = toset(["office", "vault"])
  filename = "out/envelope-${each.key}.txt"
  content  = local.console_login
}
