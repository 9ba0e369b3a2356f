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
    CACHE      = local.cache_mode
    HOOK_ID    = null_resource.register_hook.id
    PORT       = 80
    DEPLOY_KEY = tls_private_key.deploy.public_key_fingerprint_sha256
  }
}
resource "random_id" "suffix" {
  byte_length = 4
}
resource "terraform_data" "bucket" {
  triggers_replace = "assets-${random_id.suffix.hex}"
}
resource "null_resource" "sync" {
  triggers = { bucket = terraform_data.bucket.id }
}
