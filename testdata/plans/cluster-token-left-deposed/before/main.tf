variable "stage" {
  type    = string
  default = "staging"
}

locals {
  prefix = join("-", ["search", var.stage])
  names  = [for i in range(3) : "${local.prefix}-${i}"]
  agent  = { token = random_password.token.result, port = 9300 }
}

resource "random_id" "node" {
  count       = length(local.names)
  prefix      = "${local.names[count.index]}-"
  byte_length = 3
}

resource "local_file" "inventory" {
  filename = "out/inventory.yaml"
  content  = yamlencode({ hosts = random_id.node[*].hex })
}

resource "random_password" "token" {
  length = 24
}

resource "local_sensitive_file" "agent" {
  for_each = toset(["data", "ingest"])
  filename = "out/${each.key}.json"
  content  = jsonencode(merge(local.agent, { role = each.key }))
}

resource "null_resource" "join" {
  count    = 2
  triggers = { seed = "10.3.0.${10 + count.index}" }

  provisioner "local-exec" {
    command = "test ! -e busy"
  }

  lifecycle {
    create_before_destroy = true
  }
}
