variable "workers" { default = 4 }
locals {
  prefix = "dev"
}
data "local_file" "zone" {
  filename = "zone.txt"
}
resource "terraform_data" "queue" {
  input = "${local.prefix}-tasks"
}
resource "terraform_data" "bucket" {
  input = "${local.prefix}-media"
}
resource "terraform_data" "client" {
  input = { pool = var.workers, timeout = 20 }
}
resource "terraform_data" "importer" {
  input = { threads = var.workers, batch = 100 }
}
resource "terraform_data" "record" {
  input = data.local_file.zone.content
}
resource "terraform_data" "alias" {
  input = data.local_file.zone.content
}
resource "terraform_data" "shard" {
  count = 3
  input = { offset = count.index * 16 + 3 }
}
