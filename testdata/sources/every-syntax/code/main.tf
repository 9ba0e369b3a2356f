terraform {
  required_providers {
    aws = { source = "hashicorp/aws", version = "3.69.0" }
  }
}

provider "aws" {
  region                      = "eu-west-1"
  skip_credentials_validation = true
  skip_metadata_api_check     = true
  skip_get_ec2_platforms      = true
  skip_requesting_account_id  = true

  default_tags {
    tags = { Team = var.team, Stage = "test" }
  }
}

variable "team" {
  default = "platform"
}

variable "ports" {
  type    = set(number)
  default = ["443", 80]
}

locals {
  token    = sensitive("CANARY-in-a-local")
  pin      = sensitive("4711")
  zones    = { a = "10.0.1.0/24", b = "10.0.2.0/24" }
  labels   = merge({ vpc = aws_vpc.main.id, team = "nobody" }, { team = var.team })
  open     = merge(local.zones, { vpc = aws_vpc.main.id })
  computed = { (var.team) = aws_vpc.main.id, fixed = 1 }
  policy   = jsonencode({ Statement = [{ Resource = aws_vpc.main.arn }] })

  by_key   = aws_subnet.this[var.team == "x" ? "a" : "b"].id
  by_name  = aws_subnet.this["a"].arn
  by_loop  = [for zone, subnet in aws_subnet.this : subnet.cidr_block if zone != "c"]
  by_value = values(aws_subnet.this)[*].id
  whole    = [for subnet in aws_subnet.this : subnet]
  by_splat = module.pool[*].name
}

resource "aws_vpc" "main" {
  cidr_block = "10.0.0.0/16"
  tags       = { Name = "overridden" }
}

resource "aws_subnet" "this" {
  for_each   = local.zones
  vpc_id     = aws_vpc.main.id
  cidr_block = each.value
}

resource "aws_route_table_association" "this" {
  for_each       = toset(["a", "b"])
  subnet_id      = aws_subnet.this[each.key].id
  route_table_id = aws_vpc.main.main_route_table_id
}

resource "aws_security_group" "web" {
  vpc_id = aws_vpc.main.id

  ingress {
    from_port = "22"
    to_port   = 20 + 2
    protocol  = "tcp"
  }

  dynamic "ingress" {
    for_each = var.ports
    iterator = port
    content {
      from_port = port.value
      to_port   = port.value
      protocol  = "tcp"
    }
  }

  egress {
    from_port   = 0
    to_port     = 0
    protocol    = "-1"
    cidr_blocks = [aws_vpc.main.cidr_block]
  }

  timeouts {
    delete = "5m"
  }

  lifecycle {
    replace_triggered_by = [aws_subnet.this["a"].id]
  }
}

data "aws_iam_policy_document" "zones" {
  dynamic "statement" {
    for_each = local.zones
    content {
      actions = ["s3:GetObject"]
      dynamic "condition" {
        for_each = [statement.key, var.team]
        content {
          test     = "StringEquals"
          variable = "aws:PrincipalTag/zone"
          values   = [condition.value]
        }
      }
    }
  }
}

module "pool" {
  source     = "./modules/pool"
  count      = 2
  name       = "pool-${count.index}"
  depends_on = [aws_vpc.main]
}

resource "aws_ssm_parameter" "note" {
  count = length(module.pool)
  name  = module.pool[count.index].name
  type  = "String"
  value = join(":", [local.token, local.pin, sensitive("CANARY-in-an-argument"), aws_vpc.main.id])

  description = <<-TEXT
    Two lines,
    and a $${dollar}.
  TEXT

  provisioner "local-exec" {
    when    = destroy
    command = "echo ${self.name}"
  }
}

output "first_pool" {
  value = [module.pool[0].name, length(module.pool)]
}
