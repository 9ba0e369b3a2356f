variable "name" { type = string }
variable "escalation" { type = string }

variable "visibility" {
  type     = number
  default  = 30
  nullable = false
}

resource "terraform_data" "dead" {
  input = { name = "${var.name}-dlq", retention = 1209600 }
}

resource "terraform_data" "this" {
  input = { name = var.name, visibility = var.visibility, dead_letter = terraform_data.dead.id }
}

module "backlog" {
  source = "../alert"

  name       = "${var.name}-backlog"
  threshold  = var.visibility * 10
  escalation = var.escalation
}

output "name" { value = var.name }
