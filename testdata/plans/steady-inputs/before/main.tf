variable "workers" { default = 4 }
locals {
  prefix = "dev"
}
data "local_file" "zone" {
  filename = "zone.txt"
}
resource "terraform_data" "queue" {
  input = "${local.prefix}-jobs"
}
resource "terraform_data" "bucket" {
  input = "${local.prefix}-files"
}
resource "terraform_data" "client" {
  input = { pool = var.workers, timeout = 5 }
}
resource "terraform_data" "importer" {
  input = { threads = var.workers, batch = 500 }
}
resource "terraform_data" "record" {
  input = data.local_file.zone.content
}
resource "terraform_data" "alias" {
  input = "zone-000000"
}
resource "terraform_data" "shard" {
  count = 3
  input = { offset = count.index * 10 }
}
