resource "tls_private_key" "deploy" {
  algorithm = "ED25519"
}
resource "null_resource" "register_key" {
  triggers = { app = terraform_data.cluster.id, key = tls_private_key.deploy.public_key_openssh }
}
