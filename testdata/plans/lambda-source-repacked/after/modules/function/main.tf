variable "name" { type = string }
variable "source_file" { type = string }
variable "role_arn" { type = string }
variable "environment" { type = map(string) }

data "archive_file" "code" {
  type        = "zip"
  source_file = var.source_file
  output_path = "build/${var.name}.zip"
}

resource "aws_cloudwatch_log_group" "this" {
  name              = "/aws/lambda/billing-${var.name}"
  retention_in_days = 30
}

resource "aws_lambda_function" "this" {
  function_name    = "billing-${var.name}"
  role             = var.role_arn
  runtime          = "python3.12"
  handler          = "${var.name}.handle"
  filename         = data.archive_file.code.output_path
  source_code_hash = data.archive_file.code.output_base64sha256

  dynamic "environment" {
    for_each = length(var.environment) > 0 ? [1] : []
    content {
      variables = var.environment
    }
  }

  depends_on = [aws_cloudwatch_log_group.this]
}

resource "aws_ssm_parameter" "deployed" {
  name           = "/billing/${var.name}/deployed-at"
  type           = "String"
  insecure_value = aws_lambda_function.this.last_modified
}

output "arn" { value = aws_lambda_function.this.arn }
