variable "name" { type = string }
variable "settings" { type = map(string) }

resource "random_pet" "generation" {
  prefix  = var.name
  keepers = var.settings
}

resource "terraform_data" "restart" {
  input = var.name

  lifecycle {
    replace_triggered_by = [random_pet.generation.id]
  }
}
