resource "aws_iam_instance_profile" "runner" {
  name = "runner"
  path = "/ci/"
}

resource "aws_launch_template" "runner" {
  name_prefix = "runner-"
  image_id    = "ami-12c6146b"

  iam_instance_profile {
    arn = aws_iam_instance_profile.runner.arn
  }

  lifecycle {
    create_before_destroy = true
  }
}
