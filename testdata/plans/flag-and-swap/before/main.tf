variable "shared_cache" {
  type    = bool
  default = false
}
locals {
  cache_mode = var.shared_cache ? "redis" : "disk"
}
resource "terraform_data" "cluster" {
  input = "main"
}
resource "terraform_data" "cache_volume" {
  count = var.shared_cache ? 0 : 2
  input = "cache-${count.index}"
}
module "redis" {
  source = "./redis"
  count  = var.shared_cache ? 1 : 0
}
resource "null_resource" "warmup" {
  triggers = { backend = local.cache_mode }
}
resource "terraform_data" "limits" {
  input = { memory = var.shared_cache ? 512 : 2048 }
}
resource "terraform_data" "app" {
  input = {
    CACHE = local.cache_mode
    # hook
    PORT = 80
    # key
  }
}
resource "random_pet" "suffix" {
  length = 2
}
resource "terraform_data" "bucket" {
  triggers_replace = "assets-${random_pet.suffix.id}"
}
resource "null_resource" "sync" {
  triggers = { bucket = terraform_data.bucket.id }
}
resource "local_file" "banner" {
  filename = "out/motd"
  content  = "Welcome"
}
