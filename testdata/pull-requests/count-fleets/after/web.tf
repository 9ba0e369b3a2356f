resource "terraform_data" "web" {
  count = var.web_count

  input = { name = format("web-%02d", count.index + 1), rack = element(local.racks, count.index), size = "m.large" }
  triggers_replace = {
    user_data = base64encode(templatefile("${path.module}/templates/web.yaml.tftpl", { index = count.index + 1, ntp = local.ntp }))
  }
}

resource "null_resource" "pool_member" {
  count    = var.web_count
  triggers = { server = terraform_data.web[count.index].id, port = 8080 }
}

resource "terraform_data" "canary" {
  count = var.canary_count
  input = { name = "canary-${count.index}", size = "m.medium" }
}
