provider "aws" {
  region = "us-east-1"
}

variable "observability" {
  type = object({ log_level = string, namespace = string })
}

locals {
  telemetry   = { LOG_LEVEL = var.observability.log_level, METRICS_NAMESPACE = var.observability.namespace }
  environment = merge(local.telemetry, { CURRENCY = "EUR" })
}

resource "aws_iam_role" "functions" {
  name = "billing-functions"
  assume_role_policy = jsonencode({
    Version   = "2012-10-17"
    Statement = [{ Effect = "Allow", Action = "sts:AssumeRole", Principal = { Service = "lambda.amazonaws.com" } }]
  })
}

module "function" {
  source   = "./modules/function"
  for_each = toset(["invoice", "dunning", "receipt"])

  name        = each.key
  source_file = "src/${each.key}.py"
  role_arn    = aws_iam_role.functions.arn
  environment = local.environment
}

resource "aws_cloudwatch_event_rule" "nightly" {
  name                = "dunning-nightly"
  schedule_expression = "cron(0 2 * * ? *)"
  state               = "ENABLED"
}

resource "aws_cloudwatch_event_target" "nightly" {
  rule      = aws_cloudwatch_event_rule.nightly.name
  target_id = "dunning"
  arn       = module.function["dunning"].arn
}
