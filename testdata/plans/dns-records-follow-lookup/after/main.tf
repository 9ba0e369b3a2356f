provider "aws" {
  region = "us-east-1"
}

variable "mail_ttl" { type = number }

data "aws_route53_zone" "public" {
  name = "example.com"
}

data "aws_ssm_parameter" "ingress" {
  name = "/platform/ingress"
}

locals {
  ingress = jsondecode(data.aws_ssm_parameter.ingress.insecure_value)
  sites   = [for name in ["www", "blog", "careers", "help"] : { name = name, type = "CNAME", ttl = 300, values = [local.ingress.hostname] }]
  mail = [
    { name = "mail", type = "MX", ttl = var.mail_ttl, values = ["10 mx1.example.net"] },
    { name = "mail", type = "TXT", ttl = var.mail_ttl, values = ["v=spf1 mx -all"] },
    { name = "_dmarc", type = "TXT", ttl = var.mail_ttl, values = ["v=DMARC1; p=reject"] },
  ]
}

module "records" {
  source  = "./records"
  zone    = data.aws_route53_zone.public
  records = concat(local.sites, local.mail)
}

resource "aws_route53_health_check" "api" {
  fqdn              = "api-origin.example.com"
  port              = 8443
  type              = "HTTPS"
  resource_path     = "/ready"
  failure_threshold = 3
  request_interval  = 30

  lifecycle {
    create_before_destroy = true
  }
}

resource "aws_cloudwatch_metric_alarm" "api_down" {
  alarm_name          = "api-down"
  namespace           = "AWS/Route53"
  metric_name         = "HealthCheckStatus"
  dimensions          = { HealthCheckId = aws_route53_health_check.api.id }
  statistic           = "Minimum"
  comparison_operator = "LessThanThreshold"
  threshold           = 1
  period              = 60
  evaluation_periods  = 2
}
