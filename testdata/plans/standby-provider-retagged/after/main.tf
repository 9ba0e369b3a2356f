provider "aws" {
  region = "us-east-1"

  default_tags {
    tags = { Site = "primary" }
  }
}

provider "aws" {
  alias  = "standby"
  region = "us-west-2"

  default_tags {
    tags = { Site = "standby", Failover = "warm" }
  }
}

variable "images_kept" {
  type    = number
  default = 40
}

module "primary" {
  source      = "./site"
  storage     = { encrypted = true }
  images_kept = var.images_kept
}

module "standby" {
  source      = "./site"
  providers   = { aws = aws.standby }
  storage     = { encrypted = true, owners = ["uploads"] }
  images_kept = var.images_kept
}
