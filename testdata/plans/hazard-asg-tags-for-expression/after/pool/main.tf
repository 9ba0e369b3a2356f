variable "name" {}
variable "labels" {
  type = map(string)
}

resource "aws_launch_template" "this" {
  name          = var.name
  image_id      = "ami-12c6146b"
  instance_type = "t3.micro"
}

resource "aws_autoscaling_group" "this" {
  name                      = var.name
  min_size                  = 0
  max_size                  = 1
  availability_zones        = ["us-east-1a"]
  wait_for_capacity_timeout = "0"

  launch_template {
    id = aws_launch_template.this.id
  }

  tags = [for key, value in var.labels : { key = key, value = value, propagate_at_launch = true }]
}
