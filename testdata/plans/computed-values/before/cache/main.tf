variable "memory_gb" { type = number }
resource "terraform_data" "server" {
  input = { maxmemory = "${var.memory_gb * 1024}mb" }
}
resource "null_resource" "alarm" {
  triggers = { threshold = floor(var.memory_gb * 1000 * 0.8) }
}
resource "terraform_data" "disk" {
  input = format("%dGi", var.memory_gb * 2 + 1)
}
