variable "policy" {}

resource "aws_iam_policy" "input" {
  name   = "input"
  policy = var.policy
}

resource "aws_iam_role" "dynamic" {
  name               = "dynamic"
  assume_role_policy = jsonencode({ Version = "2012-10-17", Statement = [] })

  dynamic "inline_policy" {
    for_each = ["one"]
    content {
      name   = inline_policy.value
      policy = var.policy
    }
  }
}
