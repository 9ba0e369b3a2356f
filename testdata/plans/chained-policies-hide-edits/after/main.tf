provider "aws" {
  region = "us-east-1"
}
resource "aws_sns_topic" "alerts" {
  name         = "alerts"
  display_name = "Paging alerts"
}
resource "aws_cloudwatch_log_group" "app" {
  for_each = toset(["orders", "billing", "refunds"])
  name     = "/app/${each.key}"
}
resource "aws_ssm_parameter" "endpoint" {
  name  = "/app/endpoint"
  type  = "String"
  value = "https://api.example.com"
}
resource "aws_ssm_parameter" "endpoint_version" {
  name           = "/app/endpoint-version"
  type           = "String"
  insecure_value = "v${aws_ssm_parameter.endpoint.version > 0 ? 1 : 0}"
}
data "aws_iam_policy_document" "publish" {
  statement {
    sid       = "Publish"
    actions   = ["sns:Publish"]
    resources = [aws_sns_topic.alerts.arn]
  }
}
data "aws_iam_policy_document" "base" {
  source_policy_documents = [data.aws_iam_policy_document.publish.json]
  statement {
    sid       = "Metrics"
    actions   = ["cloudwatch:PutMetricData"]
    resources = ["*"]
  }
}
data "aws_iam_policy_document" "worker" {
  source_policy_documents = [data.aws_iam_policy_document.base.json]
  statement {
    sid       = "Logs"
    actions   = ["logs:PutLogEvents"]
    resources = [for g in aws_cloudwatch_log_group.app : "arn:aws:logs:*:*:log-group:${g.name}"]
  }
}
data "aws_iam_policy_document" "auditor" {
  statement {
    actions   = ["sns:GetTopicAttributes"]
    resources = [aws_sns_topic.alerts.arn]
  }
}
data "aws_iam_policy_document" "partner" {
  statement {
    effect    = "Deny"
    actions   = ["sns:Subscribe"]
    resources = [aws_sns_topic.alerts.arn]
  }
}
data "aws_iam_policy_document" "vendor" {
  statement {
    actions   = ["sns:Publish"]
    resources = [aws_sns_topic.alerts.arn]
  }
}
resource "aws_iam_policy" "base" {
  name   = "base"
  policy = data.aws_iam_policy_document.base.json
}
resource "aws_iam_policy" "worker" {
  name   = "worker"
  policy = data.aws_iam_policy_document.worker.json
}
resource "aws_iam_policy" "auditor" {
  name   = "auditor"
  policy = data.aws_iam_policy_document.auditor.json
}
resource "aws_iam_policy" "partner" {
  name   = "partner"
  policy = data.aws_iam_policy_document.partner.json
}
resource "aws_iam_policy" "vendor" {
  name   = "vendor"
  policy = data.aws_iam_policy_document.vendor.json
}
