provider "aws" {
  region = "us-east-1"
}

variable "webhook" {
  type      = object({ host = string, secret = string })
  sensitive = true
}

locals {
  webhook_url = "https://${var.webhook.host}/services/${var.webhook.secret}"
  export_name = "alarm-export-${random_pet.export.id}"
}

module "alerting" {
  source  = "acme/alerting/aws"
  version = "4.1.2"

  thresholds = { Errors = 5, Throttles = 1, Duration = 9000 }
}

resource "aws_secretsmanager_secret" "webhook" {
  name = "alerting/webhook"
}

resource "aws_secretsmanager_secret_version" "webhook" {
  secret_id     = aws_secretsmanager_secret.webhook.id
  secret_string = jsonencode({ url = local.webhook_url })
}

resource "aws_ssm_parameter" "notifier" {
  name  = "/notifier/config"
  type  = "SecureString"
  value = yamlencode({ topic = module.alerting.topic_arn, url = local.webhook_url })
}

resource "random_pet" "export" {}

resource "aws_cloudwatch_log_group" "export" {
  name = local.export_name
}

resource "aws_cloudwatch_log_stream" "export" {
  count          = 2
  name           = "shard-${count.index}"
  log_group_name = aws_cloudwatch_log_group.export.name
}
