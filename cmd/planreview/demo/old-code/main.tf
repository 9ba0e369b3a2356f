variable "upload_signing_key" {
  description = "Signs the upload links that browsers are given."
  type        = string
  sensitive   = true
}

data "aws_ami" "base" {
  most_recent = true
  owners      = ["self"]

  filter {
    name   = "name"
    values = ["shop-base-*"]
  }
}

module "uploads" {
  source = "./modules/uploads"

  name        = "shop-uploads"
  signing_key = var.upload_signing_key
  tags        = { Team = "storefront" }
}

module "sessions" {
  source = "./modules/table"

  name     = "shop-sessions"
  hash_key = "user_id"
}

module "web" {
  source = "./modules/fleet"

  name          = "shop-web"
  image_id      = data.aws_ami.base.id
  instance_type = "m6i.large"
  max_size      = 8

  extra_tags = [
    { key = "SessionsTable", value = module.sessions.arn, propagate_at_launch = "true" },
    { key = "SessionsStream", value = module.sessions.stream_arn, propagate_at_launch = "true" },
  ]
}

module "worker" {
  source = "./modules/fleet"

  name          = "shop-worker"
  image_id      = data.aws_ami.base.id
  instance_type = "c6i.large"
  max_size      = 4
}

resource "aws_s3_bucket" "deploy" {
  bucket = "shop-deploy"
}

resource "aws_s3_object" "search_values" {
  bucket       = aws_s3_bucket.deploy.id
  key          = "charts/search/values.yaml"
  content_type = "application/yaml"
  content      = file("${path.module}/search-values.yaml")
}
