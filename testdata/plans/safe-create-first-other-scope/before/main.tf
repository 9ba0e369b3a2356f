resource "aws_vpc" "net" {
  for_each   = { old = "10.1.0.0/16", new = "10.2.0.0/16" }
  cidr_block = each.value
}

resource "aws_security_group" "cache" {
  name   = "cache"
  vpc_id = aws_vpc.net["old"].id

  lifecycle {
    create_before_destroy = true
  }
}

resource "aws_ecr_repository" "images" {
  name = "images"

  lifecycle {
    create_before_destroy = true
  }
}

resource "aws_ecs_task_definition" "job" {
  family                = "job"
  container_definitions = jsonencode([{ name = "job", image = "job:1", memory = 128 }])

  lifecycle {
    create_before_destroy = true
  }
}
