variable "environment" { default = "staging" }
locals {
  prefix = format("%s_%s", upper(var.environment), "SHOP")
}
module "cell" {
  source   = "./cell"
  for_each = { amber = 2, green = 1, red = 6 }
  name     = each.key
  size     = each.value
}
resource "terraform_data" "router" {
  input = { for name, cell in module.cell : name => cell.hosts }
}
resource "local_file" "seed" {
  filename = "out/seed"
  content  = "insert into plans values (1);"
}
resource "null_resource" "load" {
  triggers = { seed = local_file.seed.content_sha1 }
}
resource "time_rotating" "keys" {
  rotation_days = 30
}
resource "random_id" "key" {
  byte_length = 8
  keepers     = { until = time_rotating.keys.rotation_rfc3339 }
}
resource "terraform_data" "namespace" {
  input = local.prefix
}
resource "null_resource" "dns" {
  triggers = { zone = "${var.environment}.example.com" }
}
resource "terraform_data" "short" {
  input = substr(var.environment, 0, 3)
}
