resource "random_id" "stack" {
  byte_length = 4
}

resource "aws_cloudwatch_log_group" "app" {
  name = "app"
  tags = { Name = "app" }
}

resource "aws_sns_topic" "alerts" {
  name = "alerts"
}
