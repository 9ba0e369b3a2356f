variable "name" { type = string }
variable "service" { type = object({ port = number, priority = number }) }
variable "health" { type = object({ path = string, interval = number }) }
variable "vpc_id" { type = string }
variable "listener_arn" { type = string }

resource "aws_lb_target_group" "this" {
  name_prefix = substr(var.name, 0, 4)
  port        = var.service.port
  protocol    = "HTTP"
  vpc_id      = var.vpc_id

  dynamic "health_check" {
    for_each = [var.health]
    content {
      path     = health_check.value.path
      interval = health_check.value.interval
      timeout  = 5
    }
  }

  lifecycle {
    create_before_destroy = true
  }
}

resource "aws_lb_listener_rule" "this" {
  listener_arn = var.listener_arn
  priority     = var.service.priority

  action {
    type             = "forward"
    target_group_arn = aws_lb_target_group.this.arn
  }

  condition {
    path_pattern {
      values = ["/${var.name}/*"]
    }
  }
}

resource "aws_cloudwatch_metric_alarm" "unhealthy" {
  alarm_name          = "${var.name}-unhealthy"
  namespace           = "AWS/ApplicationELB"
  metric_name         = "UnHealthyHostCount"
  dimensions          = { TargetGroup = aws_lb_target_group.this.arn_suffix }
  statistic           = "Maximum"
  comparison_operator = "GreaterThanThreshold"
  threshold           = 0
  period              = 60
  evaluation_periods  = 3
}
