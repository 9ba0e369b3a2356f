resource "aws_cloudwatch_event_rule" "nightly" {
  name                = "nightly"
  schedule_expression = "rate(1 day)"

  lifecycle {
    create_before_destroy = true
    replace_triggered_by  = [random_id.release]
  }
}

resource "random_id" "release" {
  byte_length = 4
  keepers     = { version = "2" }
}
