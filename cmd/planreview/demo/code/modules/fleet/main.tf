variable "name" { type = string }
variable "image_id" { type = string }
variable "instance_type" { type = string }
variable "max_size" { type = number }

variable "extra_tags" {
  type    = list(map(string))
  default = []
}

resource "aws_launch_configuration" "this" {
  name_prefix   = "${var.name}-"
  image_id      = var.image_id
  instance_type = var.instance_type

  lifecycle {
    create_before_destroy = true
  }
}

resource "aws_autoscaling_group" "this" {
  name                      = var.name
  launch_configuration      = aws_launch_configuration.this.name
  availability_zones        = ["us-east-1a", "us-east-1b"]
  min_size                  = 0
  max_size                  = var.max_size
  wait_for_capacity_timeout = "0"

  tags = concat(
    [
      { key = "Name", value = var.name, propagate_at_launch = "true" },
      { key = "Environment", value = "production", propagate_at_launch = "true" },
      { key = "Team", value = "storefront", propagate_at_launch = "true" },
    ],
    var.extra_tags,
  )
}
