variable "name" { type = string }
variable "tags" { type = map(string) }

variable "signing_key" {
  type      = string
  sensitive = true
}

resource "aws_s3_bucket" "this" {
  bucket = var.name
  tags   = var.tags
}

resource "aws_sns_topic" "received" {
  name = "${var.name}-received"
  tags = var.tags
}

resource "aws_ssm_parameter" "signing_key" {
  name  = "/${var.name}/signing-key"
  type  = "SecureString"
  value = var.signing_key
  tags  = var.tags
}

data "aws_iam_policy_document" "write" {
  statement {
    sid       = "Objects"
    actions   = ["s3:GetObject", "s3:PutObject"]
    resources = ["${aws_s3_bucket.this.arn}/*"]
  }

  statement {
    sid       = "Announce"
    actions   = ["sns:Publish"]
    resources = [aws_sns_topic.received.arn]
  }
}

resource "aws_iam_policy" "write" {
  name   = "${var.name}-write"
  policy = data.aws_iam_policy_document.write.json
}
