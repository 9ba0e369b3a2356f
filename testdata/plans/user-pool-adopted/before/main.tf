provider "aws" {
  region = "us-east-1"
}

locals {
  catalogue = yamldecode(file("catalogue.yaml"))
  pairs     = flatten([for app in local.catalogue.apps : [for stage in app.stages : "${app.name}-${stage}"]])
  origins   = { for pair in local.pairs : pair => "https://${pair}.${local.catalogue.domain}" }
}

resource "aws_cognito_user_pool" "staff" {
  name = "staff"

  lifecycle {
    ignore_changes = all
  }
}

resource "aws_cognito_user_pool_client" "app" {
  for_each = local.origins

  name          = each.key
  user_pool_id  = aws_cognito_user_pool.staff.id
  callback_urls = ["${each.value}/oauth/callback"]
  logout_urls   = ["${each.value}/bye"]
}

resource "aws_ssm_parameter" "cors" {
  name  = "/identity/allowed-origins"
  type  = "StringList"
  value = join(",", values(local.origins))
}

resource "aws_cognito_user_group" "this" {
  for_each     = toset(local.catalogue.groups)
  name         = each.key
  user_pool_id = aws_cognito_user_pool.staff.id
}

resource "aws_cloudwatch_log_group" "audit" {
  count = 2
  name  = "/identity/audit/${count.index}"
}
