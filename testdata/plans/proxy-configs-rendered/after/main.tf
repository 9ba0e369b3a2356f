variable "forwards" {
  type    = list(string)
  default = ["postgres:5432", "redis:6379", "amqp:5672"]
}

data "local_file" "blocklist" {
  filename = "blocklist.txt"
}

locals {
  blocked  = compact(split("\n", data.local_file.blocklist.content))
  forwards = [for f in var.forwards : zipmap(["name", "port"], split(":", f))]
}

module "site" {
  source   = "./site"
  for_each = yamldecode(file("sites.yaml"))

  host      = "${each.key}.example.com"
  upstreams = each.value.upstreams
}

resource "local_file" "deny" {
  filename = "out/deny.conf"
  content  = join("", formatlist("deny %s;\n", local.blocked))
}

resource "local_file" "firewall" {
  filename = "out/firewall.json"
  content  = jsonencode({ drop = [for ip in local.blocked : "${ip}/32"] })
}

resource "null_resource" "load_firewall" {
  triggers = { checksum = local_file.firewall.content_sha256 }
}

resource "local_file" "forward" {
  count    = length(local.forwards)
  filename = "out/stream-${count.index}.conf"
  content  = "server {\n  listen ${local.forwards[count.index].port};\n  proxy_pass ${local.forwards[count.index].name};\n}\n"
}

resource "null_resource" "open_port" {
  count    = length(local.forwards)
  triggers = { port = local.forwards[count.index].port }
}

resource "local_file" "logrotate" {
  filename = "out/logrotate.conf"
  content  = "weekly\nrotate 8\ncompress\n"
}

resource "null_resource" "install_logrotate" {
  triggers = { file = local_file.logrotate.id }
}
