variable "regions" {
  type    = set(string)
  default = ["dublin", "frankfurt", "oregon"]
}
resource "random_id" "token" {
  count       = 20
  byte_length = 6
}
resource "null_resource" "device" {
  count    = 20
  triggers = { token = random_id.token[count.index].hex }
}
resource "null_resource" "page" {
  count    = 30
  triggers = { path = "/docs/${count.index}" }
}
resource "null_resource" "replica" {
  for_each = var.regions
  triggers = { region = each.key }
}
resource "terraform_data" "failover" {
  input = [for name in var.regions : { region = name, weight = length(name), note = "${name}-edge" }]
}
resource "random_integer" "port" {
  min = 2000
  max = 4000
}
resource "terraform_data" "range" {
  input = random_integer.port.max / 8
}
resource "random_uuid" "legacy" {}
resource "random_uuid" "current" {}
resource "terraform_data" "keyring" {
  input = [random_uuid.current.id, random_uuid.legacy.id]
}
module "fleet" {
  source = "./fleet"
  size   = "small"
}
