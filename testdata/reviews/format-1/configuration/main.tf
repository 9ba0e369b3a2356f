# Each route by which a deferred read can reach a change, beside a secret, a
# provisioner and a variable.

terraform {
  required_providers {
    aws = { source = "hashicorp/aws", version = "5.100.0" }
  }
}

provider "aws" {
  region                      = "us-east-1"
  access_key                  = "mock-access-key"
  secret_key                  = "mock-secret-key"
  skip_credentials_validation = true
  skip_metadata_api_check     = true
  skip_requesting_account_id  = true
}

variable "replicas" {
  default = 2
}

variable "db_password" {
  default   = "CANARY-db-password"
  sensitive = true
}

# Not declared sensitive, and too short to be sought in other text.
variable "pin" {
  default = "x7k2q"
}

resource "aws_sqs_queue" "jobs" {
  name = "jobs"
}

resource "terraform_data" "app" {
  input = { replicas = var.replicas }
}

resource "terraform_data" "migrate" {
  provisioner "local-exec" {
    command     = "./migrate up"
    environment = { DB = var.db_password }
  }
}

resource "aws_ssm_parameter" "password" {
  name  = "/db/password"
  type  = "SecureString"
  value = var.db_password
}

resource "aws_ssm_parameter" "pin" {
  name  = "/db/pin"
  type  = "SecureString"
  value = var.pin
}

resource "terraform_data" "url" {
  input = "postgres://app:${nonsensitive(var.db_password)}@db.internal/app"
}

data "aws_iam_policy_document" "direct" {
  statement {
    actions   = ["sqs:Direct"]
    resources = [aws_sqs_queue.jobs.arn]
  }
}

resource "aws_iam_policy" "direct" {
  name   = "direct"
  policy = data.aws_iam_policy_document.direct.json
}

data "aws_iam_policy_document" "first" {
  statement {
    actions   = ["sqs:Chained"]
    resources = [aws_sqs_queue.jobs.arn]
  }
}

data "aws_iam_policy_document" "second" {
  source_policy_documents = [data.aws_iam_policy_document.first.json]
}

resource "aws_iam_policy" "chained" {
  name   = "chained"
  policy = data.aws_iam_policy_document.second.json
}

data "aws_iam_policy_document" "each" {
  statement {
    actions   = ["sqs:Each"]
    resources = [aws_sqs_queue.jobs.arn]
  }
}

resource "aws_iam_policy" "each" {
  for_each = { only = data.aws_iam_policy_document.each.json }

  name   = each.key
  policy = each.value
}

data "aws_iam_policy_document" "input" {
  statement {
    actions   = ["sqs:Input"]
    resources = [aws_sqs_queue.jobs.arn]
  }
}

module "role" {
  source = "./role"
  policy = data.aws_iam_policy_document.input.json
}

module "document" {
  source   = "./document"
  for_each = toset(["blue", "green"])

  action = "sqs:${each.key}"
  arn    = aws_sqs_queue.jobs.arn
}

resource "aws_iam_policy" "output" {
  name   = "output"
  policy = module.document["blue"].json
}
