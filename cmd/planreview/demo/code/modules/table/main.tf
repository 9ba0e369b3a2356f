variable "name" { type = string }
variable "hash_key" { type = string }

resource "aws_dynamodb_table" "this" {
  name             = var.name
  billing_mode     = "PAY_PER_REQUEST"
  hash_key         = var.hash_key
  stream_enabled   = true
  stream_view_type = "NEW_IMAGE"

  attribute {
    name = var.hash_key
    type = "S"
  }
}

resource "aws_ssm_parameter" "stream" {
  name  = "/${var.name}/stream-arn"
  type  = "String"
  value = aws_dynamodb_table.this.stream_arn
}

output "arn" { value = aws_dynamodb_table.this.arn }
output "stream_arn" { value = aws_dynamodb_table.this.stream_arn }
