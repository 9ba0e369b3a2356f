variable "tier" { default = "silver" }
variable "network" { default = "10.20.0.0/16" }
locals {
  base_port = 7400
  sizes     = { silver = "m5.large", gold = "r6i.2xlarge" }
}
resource "terraform_data" "subnet" {
  count = 3
  input = { cidr = cidrsubnet(var.network, 8, count.index), zone = count.index }
}
resource "null_resource" "resolver" {
  triggers = { address = cidrhost(var.network, 2) }
}
resource "terraform_data" "database" {
  input = { class = local.sizes[var.tier], window = "sat:01:30" }
}
resource "terraform_data" "standby" {
  count = var.tier == "gold" ? 1 : 0
  input = "standby"
}
resource "null_resource" "pager" {
  triggers = { minutes = var.tier == "gold" ? 5 : 60 }
}
resource "random_password" "admin" {
  length = lookup({ gold = 40 }, var.tier, 20)
}
resource "null_resource" "http" {
  triggers = { listen = local.base_port + 80 }
}
resource "null_resource" "metrics" {
  triggers = { scrape = "localhost:${local.base_port + 90}" }
}
module "cache" {
  source    = "./cache"
  memory_gb = 6
}
module "sessions" {
  source    = "./cache"
  memory_gb = 1
}
