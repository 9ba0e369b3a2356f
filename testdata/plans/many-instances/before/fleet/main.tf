variable "size" { type = string }
locals {
  cores = { small = 2, large = 16 }
}
resource "terraform_data" "label" {
  input = var.size
}
resource "terraform_data" "machine" {
  input = local.cores[var.size]
}
