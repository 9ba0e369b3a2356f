variable "name" { type = string }

resource "tls_private_key" "host" {
  algorithm = "ED25519"
}

resource "random_integer" "port" {
  min = 20000
  max = 29999
}

resource "local_file" "known_host" {
  filename = "out/${var.name}.known_host"
  content  = "[${var.name}]:${random_integer.port.result} ${tls_private_key.host.public_key_openssh}"
}
