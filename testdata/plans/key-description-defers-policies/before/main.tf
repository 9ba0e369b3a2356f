provider "aws" {
  region = "us-east-1"
}

locals {
  consumers = {
    fraud     = { stream = "orders", extra = [] }
    reporting = { stream = "orders", extra = ["kinesis:ListShards"] }
    heatmap   = { stream = "clicks", extra = [] }
  }
}

resource "aws_kms_key" "events" {
  description = "events key"
}

resource "aws_kinesis_stream" "this" {
  for_each    = toset(["clicks", "orders"])
  name        = each.key
  shard_count = 1
}

resource "aws_kinesis_stream" "archive" {
  name             = "archive"
  shard_count      = 1
  retention_period = 24
}

data "aws_iam_policy_document" "trust" {
  statement {
    actions = ["sts:AssumeRole"]

    principals {
      type        = "Service"
      identifiers = ["ecs-tasks.amazonaws.com"]
    }
  }
}

data "aws_iam_policy_document" "decrypt" {
  statement {
    sid       = "Decrypt"
    actions   = ["kms:Decrypt"]
    resources = [aws_kms_key.events.arn]
  }
}

data "aws_iam_policy_document" "consumer" {
  for_each                = local.consumers
  source_policy_documents = [data.aws_iam_policy_document.decrypt.json]

  statement {
    sid       = "Stream"
    actions   = concat(["kinesis:GetRecords", "kinesis:GetShardIterator"], each.value.extra)
    resources = [aws_kinesis_stream.this[each.value.stream].arn]
  }
}

resource "aws_iam_role" "consumer" {
  for_each           = local.consumers
  name               = "consumer-${each.key}"
  assume_role_policy = data.aws_iam_policy_document.trust.json
}

resource "aws_iam_role_policy" "consumer" {
  for_each = local.consumers
  name     = "read-stream"
  role     = aws_iam_role.consumer[each.key].id
  policy   = data.aws_iam_policy_document.consumer[each.key].json
}
