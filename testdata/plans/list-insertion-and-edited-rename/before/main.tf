variable "workers" {
  type    = number
  default = 2
}
locals {
  users  = ["bruna", "chidi", "dagny"]
  domain = "corp.example.com"
}
resource "null_resource" "account" {
  count    = length(local.users)
  triggers = { name = local.users[count.index], uid = 1000 + count.index }
}
resource "random_password" "initial" {
  count   = length(local.users)
  length  = 16
  keepers = { account = null_resource.account[count.index].id }
}
resource "terraform_data" "mailbox" {
  count = length(local.users)
  input = "${local.users[count.index]}@${local.domain}"
}
resource "terraform_data" "group" {
  input = { members = join(",", local.users) }
}
resource "terraform_data" "mx" {
  input = "10 mail.${local.domain}."
}
resource "null_resource" "certificate" {
  triggers = { name = upper(local.domain) }
}
resource "local_file" "nginx" {
  filename = "out/nginx.conf"
  content  = "listen 443;\ntimeout 30;\nroot /srv;\n"
}
resource "terraform_data" "queue" {
  input = { name = "jobs", consumers = var.workers }
}
resource "null_resource" "worker" {
  count    = var.workers
  triggers = { name = "worker-${count.index}" }
}
resource "terraform_data" "pool" {
  input = null_resource.worker[*].id
}
