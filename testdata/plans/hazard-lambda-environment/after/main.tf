resource "aws_iam_role" "run" {
  name = "run"
  assume_role_policy = jsonencode({
    Version   = "2012-10-17"
    Statement = [{ Effect = "Allow", Action = "sts:AssumeRole", Principal = { Service = "lambda.amazonaws.com" } }]
  })
}

resource "random_id" "release" {
  byte_length = 4
}

locals {
  settings = { "RELEASE_${random_id.release.hex}" = "on" }
}

resource "aws_lambda_function" "gains" {
  function_name = "gains"
  role          = aws_iam_role.run.arn
  package_type  = "Image"
  image_uri     = "123456789012.dkr.ecr.us-east-1.amazonaws.com/app:1"

  environment {
    variables = { STAGE = "prod", RELEASE = random_id.release.hex }
  }
}

resource "aws_lambda_function" "gains_known" {
  function_name = "gains_known"
  role          = aws_iam_role.run.arn
  package_type  = "Image"
  image_uri     = "123456789012.dkr.ecr.us-east-1.amazonaws.com/app:1"

  environment {
    variables = { STAGE = "prod" }
  }
}

resource "aws_lambda_function" "gains_and_grows" {
  function_name = "gains_and_grows"
  role          = aws_iam_role.run.arn
  package_type  = "Image"
  image_uri     = "123456789012.dkr.ecr.us-east-1.amazonaws.com/app:1"
  timeout       = 30

  environment {
    variables = { STAGE = "prod", RELEASE = random_id.release.hex }
  }
}

resource "aws_lambda_function" "had" {
  function_name = "had"
  role          = aws_iam_role.run.arn
  package_type  = "Image"
  image_uri     = "123456789012.dkr.ecr.us-east-1.amazonaws.com/app:1"

  environment {
    variables = { STAGE = "prod", RELEASE = random_id.release.hex }
  }
}

resource "aws_lambda_function" "fresh" {
  function_name = "fresh"
  role          = aws_iam_role.run.arn
  package_type  = "Image"
  image_uri     = "123456789012.dkr.ecr.us-east-1.amazonaws.com/app:1"

  environment {
    variables = { STAGE = "prod", RELEASE = random_id.release.hex }
  }
}

resource "aws_lambda_function" "fresh_dynamic" {
  function_name = "fresh_dynamic"
  role          = aws_iam_role.run.arn
  package_type  = "Image"
  image_uri     = "123456789012.dkr.ecr.us-east-1.amazonaws.com/app:1"

  dynamic "environment" {
    for_each = length(keys(local.settings)) == 0 ? [] : [true]
    content {
      variables = local.settings
    }
  }
}
