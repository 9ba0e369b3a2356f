variable "name" { type = string }
variable "size" { type = number }
resource "null_resource" "host" {
  count    = var.size
  triggers = { name = "${var.name}-${count.index}" }
}
resource "terraform_data" "quorum" {
  input = { votes = floor(var.size / 2) + 1 }
}
output "hosts" { value = null_resource.host[*].triggers.name }
