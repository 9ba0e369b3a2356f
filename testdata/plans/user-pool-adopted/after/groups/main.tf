variable "names" { type = set(string) }
variable "pool_id" { type = string }

resource "aws_cognito_user_group" "this" {
  for_each     = var.names
  name         = each.key
  user_pool_id = var.pool_id
}
