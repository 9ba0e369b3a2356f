variable "name" { type = string }

resource "random_password" "key" {
  length  = 40
  special = false
}

resource "aws_ssm_parameter" "digest" {
  name  = "/partners/authorizer/${var.name}"
  type  = "SecureString"
  value = sha256(random_password.key.result)
}

resource "aws_secretsmanager_secret" "key" {
  name = "partners/${var.name}"
}

resource "aws_secretsmanager_secret_version" "key" {
  secret_id     = aws_secretsmanager_secret.key.id
  secret_string = jsonencode({ partner = var.name, key = random_password.key.result })
}
