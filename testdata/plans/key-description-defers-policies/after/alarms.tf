resource "aws_cloudwatch_metric_alarm" "lag" {
  for_each = aws_kinesis_stream.this

  alarm_name          = "${each.key}-lag"
  namespace           = "AWS/Kinesis"
  metric_name         = "GetRecords.IteratorAgeMilliseconds"
  dimensions          = { StreamName = each.value.name }
  statistic           = "Maximum"
  comparison_operator = "GreaterThanThreshold"
  threshold           = 60000
  period              = 60
  evaluation_periods  = 5
}
