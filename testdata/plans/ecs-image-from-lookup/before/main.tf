provider "aws" {
  region = "us-east-1"
}

variable "mail_token" {
  type      = string
  sensitive = true
}

data "aws_ssm_parameter" "release" {
  for_each = toset(["monolith", "mailer"])
  name     = "/releases/${each.key}"
}

locals {
  images = { for name, p in data.aws_ssm_parameter.release : name => "registry.example.com/${name}:${nonsensitive(p.value)}" }
  services = {
    web    = { image = local.images.monolith, environment = { ROLE = "web" } }
    jobs   = { image = local.images.monolith, environment = { ROLE = "jobs" } }
    mailer = { image = local.images.mailer, environment = { TOKEN_VERSION = aws_secretsmanager_secret_version.mail.version_id } }
  }
}

resource "aws_secretsmanager_secret" "mail" {
  name = "mail-token"
}

resource "aws_secretsmanager_secret_version" "mail" {
  secret_id     = aws_secretsmanager_secret.mail.id
  secret_string = var.mail_token
}

resource "aws_vpc" "main" {
  cidr_block = "10.12.0.0/16"
}

resource "aws_subnet" "tasks" {
  vpc_id     = aws_vpc.main.id
  cidr_block = "10.12.0.0/20"
}

resource "aws_ecs_cluster" "main" {
  name = "main"
}

module "task" {
  source   = "./modules/task"
  for_each = local.services

  name        = each.key
  image       = each.value.image
  environment = each.value.environment
}

resource "aws_ecs_service" "this" {
  for_each = module.task

  name            = each.key
  cluster         = aws_ecs_cluster.main.id
  task_definition = each.value.arn
  desired_count   = 0

  network_configuration {
    subnets         = [aws_subnet.tasks.id]
    security_groups = [aws_vpc.main.default_security_group_id]
  }

  lifecycle {
    ignore_changes = [desired_count, deployment_maximum_percent, deployment_minimum_healthy_percent, propagate_tags, scheduling_strategy, availability_zone_rebalancing]
  }
}

module "toolbox" {
  source = "./modules/task"
  name   = "toolbox"
  image  = "public.ecr.aws/docker/library/busybox:1.36"
}
