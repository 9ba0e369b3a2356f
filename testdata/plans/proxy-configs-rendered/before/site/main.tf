variable "host" { type = string }
variable "upstreams" { type = list(string) }

locals {
  config = templatefile("${path.module}/server.conf.tftpl", { host = var.host, upstreams = var.upstreams })
}

resource "local_file" "server" {
  filename = "out/${var.host}.conf"
  content  = local.config
}

resource "null_resource" "reload" {
  triggers = { file = local_file.server.id }
}
