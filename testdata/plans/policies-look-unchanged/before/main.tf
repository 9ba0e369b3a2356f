provider "aws" {
  region = "us-east-1"
}
resource "aws_sns_topic" "alerts" {
  name = "alerts"
}
data "aws_iam_policy_document" "publisher" {
  statement {
    actions   = ["sns:Publish"]
    resources = [aws_sns_topic.alerts.arn]
  }
}
resource "aws_iam_policy" "publisher" {
  name   = "publisher"
  policy = data.aws_iam_policy_document.publisher.json
}
data "aws_iam_policy_document" "auditor" {
  statement {
    actions   = ["sns:GetTopicAttributes", "sns:ListTagsForResource"]
    resources = [aws_sns_topic.alerts.arn]
  }
}
resource "aws_iam_policy" "auditor" {
  name   = "auditor"
  policy = data.aws_iam_policy_document.auditor.json
}
data "aws_iam_policy_document" "partner" {
  statement {
    actions   = ["sns:Subscribe"]
    resources = [aws_sns_topic.alerts.arn]
  }
}
resource "aws_iam_policy" "partner" {
  name   = "partner"
  policy = data.aws_iam_policy_document.partner.json
}
data "aws_iam_policy_document" "guard" {
  statement {
    effect    = "Deny"
    actions   = ["sns:DeleteTopic"]
    resources = [aws_sns_topic.alerts.arn]
  }
}
resource "aws_iam_policy" "guard" {
  name   = "guard"
  policy = data.aws_iam_policy_document.guard.json
}
