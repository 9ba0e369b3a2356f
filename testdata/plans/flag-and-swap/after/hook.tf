resource "random_password" "webhook" {
  length = 32
}
resource "null_resource" "register_hook" {
  triggers = { app = terraform_data.cluster.id, secret = sha256(random_password.webhook.result) }
}
