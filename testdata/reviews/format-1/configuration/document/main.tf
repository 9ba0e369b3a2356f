variable "action" {}
variable "arn" {}

data "aws_iam_policy_document" "this" {
  statement {
    actions   = [var.action]
    resources = [var.arn]
  }
}

locals {
  json = data.aws_iam_policy_document.this.json
}

resource "aws_iam_policy" "local" {
  policy = local.json
}

output "json" {
  value = local.json
}
