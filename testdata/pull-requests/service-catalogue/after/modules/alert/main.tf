variable "name" { type = string }
variable "threshold" { type = number }
variable "escalation" { type = string }

resource "terraform_data" "rule" {
  input = { name = var.name, above = var.threshold, notify = var.escalation }
}
