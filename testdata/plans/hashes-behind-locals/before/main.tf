resource "random_password" "db" {
  length = 16
}
resource "tls_private_key" "signing" {
  algorithm = "ED25519"
}
data "local_file" "release" {
  filename = "release.txt"
}
locals {
  dsn          = "postgres://app:${random_password.db.result}@db/app"
  dsn_sum      = sha256(local.dsn)
  key_b64      = base64encode(tls_private_key.signing.public_key_pem)
  key_id       = substr(md5(tls_private_key.signing.public_key_pem), 0, 8)
  image        = "shop/api:${trimspace(data.local_file.release.content)}"
  settings_sum = sha1(data.local_file.merged.content)
}
resource "null_resource" "api" {
  triggers = { dsn = local.dsn_sum, key = local.key_id, image = local.image }
}
resource "null_resource" "migrate" {
  triggers = { dsn = local.dsn_sum }
}
resource "terraform_data" "pooler" {
  input = base64encode(local.dsn)
}
resource "terraform_data" "jwks" {
  input = { key = local.key_b64 }
}
resource "null_resource" "verifier" {
  triggers = { kid = local.key_id }
}
resource "terraform_data" "cron" {
  input = { image = local.image }
}
resource "terraform_data" "release_note" {
  input = { version = data.local_file.release.content }
}
resource "terraform_data" "chart" {
  input = { version = "4.1.0" }
}
resource "local_file" "settings" {
  filename = "out/settings"
  content  = "level=info\n"
}
data "local_file" "settings" {
  filename = local_file.settings.filename
}
resource "local_file" "merged" {
  filename = "out/merged"
  content  = "[app]\n${data.local_file.settings.content}"
}
data "local_file" "merged" {
  filename = local_file.merged.filename
}
resource "null_resource" "reload" {
  triggers = { sum = local.settings_sum }
}
