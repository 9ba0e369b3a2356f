provider "aws" {
  region = "us-east-1"
}
variable "cost_centre" { default = "cc-1100" }
locals {
  stages = { ingest = 30, transform = 30 }
  tags   = { CostCentre = var.cost_centre }
  notify = jsonencode({ topic = aws_sns_topic.done.arn, retries = 3 })
}
resource "aws_sns_topic" "done" {
  name = "done"
}
resource "aws_ssm_parameter" "notify" {
  name  = "/pipeline/notify"
  type  = "String"
  value = local.notify
}
resource "aws_cloudwatch_log_group" "stage" {
  for_each          = local.stages
  name              = "/pipeline/${each.key}"
  retention_in_days = each.value
  tags              = merge(local.tags, { Class = "internal" })
}
resource "aws_ssm_parameter" "stage" {
  for_each = local.stages
  name     = "/pipeline/${each.key}/enabled"
  type     = "String"
  value    = "yes"
  tags     = local.tags
}
resource "aws_iam_role" "runner" {
  name               = "runner"
  tags               = local.tags
  assume_role_policy = jsonencode({ Version = "2012-10-17", Statement = [{ Effect = "Allow", Action = "sts:AssumeRole", Principal = { Service = "lambda.amazonaws.com" } }] })
}
resource "aws_iam_role_policy" "runner" {
  name   = "run"
  role   = aws_iam_role.runner.id
  policy = jsonencode({ Version = "2012-10-17", Statement = [{ Effect = "Allow", Action = ["ssm:GetParameter"], Resource = [for name, _ in local.stages : "arn:aws:ssm:*:*:parameter/pipeline/${name}/*"] }] })
}
resource "aws_iam_policy" "reader" {
  name   = "reader"
  policy = jsonencode({ Version = "2012-10-17", Statement = [for name, _ in local.stages : { Effect = "Allow", Action = "logs:GetLogEvents", Resource = "arn:aws:logs:*:*:log-group:/pipeline/${name}:*" }] })
}
resource "aws_iam_policy" "notifier" {
  name   = "notifier"
  policy = jsonencode({ Version = "2012-10-17", Statement = [{ Effect = "Allow", Action = "sns:Publish", Resource = aws_sns_topic.done.arn }] })
}
