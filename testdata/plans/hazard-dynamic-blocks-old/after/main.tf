resource "random_id" "r" {
  byte_length = 2
}

locals {
  unknown_list = distinct(["a${random_id.r.hex}", "b"])
  known_list   = ["a${random_id.r.hex}"]
}

resource "aws_launch_template" "base" {
  image_id      = "ami-12c6146b"
  instance_type = "t3.micro"
}

resource "aws_autoscaling_group" "unknown_list" {
  min_size                  = 0
  max_size                  = 1
  availability_zones        = ["us-east-1a"]
  wait_for_capacity_timeout = "0"
  launch_template {
    id = aws_launch_template.base.id
  }
  dynamic "tag" {
    for_each = local.unknown_list
    iterator = i
    content {
      key                 = i.value
      value               = "x"
      propagate_at_launch = true
    }
  }
}

resource "aws_autoscaling_group" "known_list" {
  min_size                  = 0
  max_size                  = 1
  availability_zones        = ["us-east-1a"]
  wait_for_capacity_timeout = "0"
  launch_template {
    id = aws_launch_template.base.id
  }
  dynamic "tag" {
    for_each = local.known_list
    iterator = i
    content {
      key                 = i.value
      value               = "x"
      propagate_at_launch = true
    }
  }
}

resource "aws_launch_template" "unknown_list" {

  dynamic "block_device_mappings" {
    for_each = local.unknown_list
    iterator = i
    content {
      device_name = "/dev/xvd${i.key == 0 ? "b" : "c"}${substr(i.value, 0, 0)}"
    }
  }
}

resource "aws_launch_template" "known_list" {

  dynamic "block_device_mappings" {
    for_each = local.known_list
    iterator = i
    content {
      device_name = "/dev/xvd${i.key == 0 ? "b" : "c"}${substr(i.value, 0, 0)}"
    }
  }
}

resource "aws_elb" "unknown_list" {
  availability_zones = ["us-east-1a"]
  dynamic "listener" {
    for_each = local.unknown_list
    iterator = i
    content {
      instance_port     = 80 + length(i.value)
      instance_protocol = "http"
      lb_port           = 80 + length(i.value)
      lb_protocol       = "http"
    }
  }
}

resource "aws_s3_bucket" "unknown_list" {
  bucket = "ucors-rule"
  dynamic "cors_rule" {
    for_each = local.unknown_list
    iterator = i
    content {
      allowed_methods = ["GET"]
      allowed_origins = [i.value]
    }
  }
}

resource "aws_s3_bucket" "known_list" {
  bucket = "kcors-rule"
  dynamic "cors_rule" {
    for_each = local.known_list
    iterator = i
    content {
      allowed_methods = ["GET"]
      allowed_origins = [i.value]
    }
  }
}

resource "aws_db_parameter_group" "unknown_list" {
  family = "mysql8.0"
  dynamic "parameter" {
    for_each = local.unknown_list
    iterator = i
    content {
      name  = i.value
      value = "1"
    }
  }
}
