resource "tls_private_key" "operator" {
  algorithm = "ED25519"
}

resource "local_file" "authorized_keys" {
  filename = "out/authorized_keys"
  content  = tls_private_key.operator.public_key_openssh
}
