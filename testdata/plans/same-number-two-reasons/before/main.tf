variable "replicas" { default = 2 }
variable "tracing" {
  type    = bool
  default = false
}
locals {
  retries = 2
}
resource "terraform_data" "deployment" {
  for_each = toset(["cart", "search"])
  input    = { name = each.key, replicas = var.replicas, retries = local.retries }
}
resource "terraform_data" "budget" {
  input = { min_available = var.replicas - 1 }
}
resource "terraform_data" "quota" {
  input = { cpu = "${var.replicas * 500}m", memory = "${var.replicas * 256}Mi" }
}
resource "null_resource" "consumer" {
  for_each = toset(["mail", "sms"])
  triggers = { queue = each.key, retries = local.retries }
}
resource "terraform_data" "backup" {
  input = { bucket = "vault", keep_weeks = 2 }
}
resource "local_file" "gateway" {
  filename = "out/gateway.json"
  content  = jsonencode({ gzip = false, retries = local.retries, port = 8443 })
}
resource "terraform_data" "collector" {
  input = { enabled = var.tracing, sample_rate = var.tracing ? 0.1 : 0 }
}
resource "local_file" "agent" {
  filename = "out/agent.ini"
  content  = "[agent]\nexporter = ${var.tracing ? "otlp" : "none"}\n"
}
