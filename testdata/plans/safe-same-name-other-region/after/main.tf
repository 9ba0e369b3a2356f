provider "aws" {
  alias                       = "west"
  region                      = "us-west-2"
  skip_credentials_validation = true
  skip_metadata_api_check     = true
}

resource "aws_cloudwatch_log_group" "west" {
  provider = aws.west
  name     = "audit"
}
