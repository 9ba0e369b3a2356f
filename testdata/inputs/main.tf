variable "password" {
  default   = "hunter2-do-not-print"
  sensitive = true
}

resource "terraform_data" "login" {
  input = var.password
}
