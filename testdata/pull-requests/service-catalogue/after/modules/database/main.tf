variable "name" { type = string }
variable "engine" { type = string }

resource "random_id" "cluster" {
  byte_length = 3
  keepers     = { major = split(".", var.engine)[0] }
}

resource "terraform_data" "cluster" {
  triggers_replace = [random_id.cluster.hex]
  input            = { identifier = "${var.name}-${random_id.cluster.hex}", engine = var.engine }
}

resource "random_password" "app" {
  length  = 24
  keepers = { cluster = terraform_data.cluster.id }
}

resource "terraform_data" "secret" {
  input = { path = "db/${var.name}", password = random_password.app.result }
}

output "host" { value = "${terraform_data.cluster.output.identifier}.db.example.net" }
