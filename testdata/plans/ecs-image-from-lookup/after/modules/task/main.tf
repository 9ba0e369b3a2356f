variable "name" { type = string }
variable "image" { type = string }

variable "environment" {
  type    = map(string)
  default = {}
}

resource "aws_cloudwatch_log_group" "this" {
  name = "/ecs/${var.name}"
}

resource "aws_ecs_task_definition" "this" {
  family       = var.name
  network_mode = "awsvpc"
  container_definitions = jsonencode([{
    name             = var.name
    image            = var.image
    memory           = 512
    essential        = true
    environment      = [for name, value in var.environment : { name = name, value = value }]
    logConfiguration = { logDriver = "awslogs", options = { awslogs-group = aws_cloudwatch_log_group.this.name } }
  }])
}

output "arn" { value = aws_ecs_task_definition.this.arn }
