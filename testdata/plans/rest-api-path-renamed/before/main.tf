provider "aws" {
  region = "us-east-1"

  default_tags {
    tags = local.tags
  }
}

locals {
  tags = { Service = "partner-api" }
  routes = {
    pricing = { path = "quotes", verbs = ["GET", "POST"] }
    booking = { path = "bookings", verbs = ["POST"] }
  }
  methods = { for m in flatten([for name, r in local.routes : [for v in r.verbs : { route = name, verb = v }]]) : "${m.verb} ${m.route}" => m }
}

data "aws_api_gateway_rest_api" "this" {
  name = "partners"
}

resource "terraform_data" "path" {
  for_each = local.routes
  input    = each.value.path
}

resource "aws_api_gateway_resource" "path" {
  for_each = local.routes

  rest_api_id = data.aws_api_gateway_rest_api.this.id
  parent_id   = data.aws_api_gateway_rest_api.this.root_resource_id
  path_part   = terraform_data.path[each.key].output

  lifecycle {
    replace_triggered_by = [terraform_data.path[each.key]]
  }
}

resource "aws_api_gateway_method" "this" {
  for_each = local.methods

  rest_api_id   = data.aws_api_gateway_rest_api.this.id
  resource_id   = aws_api_gateway_resource.path[each.value.route].id
  http_method   = each.value.verb
  authorization = "NONE"
}

resource "aws_cloudwatch_log_group" "access" {
  name = "/apigateway/partners"
}

resource "aws_ssm_parameter" "endpoint" {
  for_each = aws_api_gateway_resource.path

  name  = "/partners/endpoints/${each.key}"
  type  = "String"
  value = "https://api.example.com${each.value.path}"
}

module "partner" {
  source   = "./modules/partner"
  for_each = toset(["northwind", "tailspin"])

  name = each.key
}
