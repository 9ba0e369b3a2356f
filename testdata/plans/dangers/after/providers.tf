terraform {
  required_providers {
    aws    = { source = "hashicorp/aws", version = "5.100.0" }
    random = { source = "hashicorp/random", version = "3.9.0" }
  }
}

provider "aws" {
  region = "us-east-1"
}
