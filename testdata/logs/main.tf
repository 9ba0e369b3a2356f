variable "token" {
  sensitive = true
  default   = "CANARY-log-token"
}

resource "terraform_data" "network" {
  input = "10.0.0.0/16"
}

resource "terraform_data" "migrate" {
  for_each = toset(["orders db"])
  input    = terraform_data.network.id

  provisioner "local-exec" {
    command = "echo 'cannot log in with ${nonsensitive(var.token)}'; exit 3"
  }
}

resource "terraform_data" "health" {
  input = terraform_data.network.id

  lifecycle {
    postcondition {
      condition     = self.output == "healthy"
      error_message = "The service is not healthy."
    }
  }
}

resource "terraform_data" "announce" {
  input = terraform_data.health.id
}
