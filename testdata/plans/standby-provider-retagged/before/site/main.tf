terraform {
  required_providers {
    aws = { source = "hashicorp/aws" }
  }
}

variable "storage" { type = object({ encrypted = bool, owners = optional(list(string), ["uploads", "thumbnails"]) }) }
variable "images_kept" { type = number }

resource "aws_efs_file_system" "media" {
  encrypted = var.storage.encrypted
}

resource "aws_efs_access_point" "owner" {
  count          = length(var.storage.owners)
  file_system_id = aws_efs_file_system.media.id

  root_directory {
    path = "/${var.storage.owners[count.index]}"
  }
}

resource "aws_ssm_parameter" "access_points" {
  name  = "/media/access-points"
  type  = "StringList"
  value = join(",", aws_efs_access_point.owner[*].id)
}

resource "aws_ecr_repository" "app" {
  name = "media"
}

resource "aws_ecr_lifecycle_policy" "app" {
  repository = aws_ecr_repository.app.name
  policy = jsonencode({
    rules = [{ rulePriority = 1, action = { type = "expire" }, selection = { tagStatus = "any", countType = "imageCountMoreThan", countNumber = var.images_kept } }]
  })
}
