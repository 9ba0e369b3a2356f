provider "aws" {
  region = "us-east-1"
}

variable "redirects" {
  type = list(object({ from = string, to = string }))
  default = [
    { from = "/spring", to = "/offers" },
    { from = "/jobs", to = "/careers" },
    { from = "/faq", to = "/help" },
  ]
}

data "aws_lb" "public" {
  name = "public"
}

locals {
  health = { path = "/healthz", interval = 30 }
  services = {
    cart    = { port = 8080, priority = 10 }
    catalog = { port = 8080, priority = 20 }
    reviews = { port = 3000, priority = 30 }
  }
}

resource "aws_lb_listener" "http" {
  load_balancer_arn = data.aws_lb.public.arn
  port              = 80
  protocol          = "HTTP"

  default_action {
    type = "fixed-response"

    fixed_response {
      content_type = "text/plain"
      status_code  = "404"
    }
  }
}

module "route" {
  source   = "./route"
  for_each = local.services

  name         = each.key
  service      = each.value
  health       = local.health
  vpc_id       = data.aws_lb.public.vpc_id
  listener_arn = aws_lb_listener.http.arn
}

resource "aws_lb_listener_rule" "redirect" {
  count        = length(var.redirects)
  listener_arn = aws_lb_listener.http.arn
  priority     = 100 + count.index

  action {
    type = "redirect"

    redirect {
      path        = var.redirects[count.index].to
      status_code = "HTTP_301"
    }
  }

  condition {
    path_pattern {
      values = [var.redirects[count.index].from]
    }
  }
}
