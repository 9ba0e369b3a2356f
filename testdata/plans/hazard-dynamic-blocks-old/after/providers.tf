terraform {
  required_providers {
    aws    = { source = "hashicorp/aws", version = "3.71.0" }
    random = { source = "hashicorp/random", version = "3.0.1" }
  }
}

provider "aws" {
  region              = "us-east-1"
  s3_force_path_style = true

  skip_credentials_validation = true
  skip_metadata_api_check     = true
  skip_get_ec2_platforms      = true

  endpoints {
    autoscaling = "http://127.0.0.1:5000"
    ec2         = "http://127.0.0.1:5000"
    elb         = "http://127.0.0.1:5000"
    s3          = "http://127.0.0.1:5000"
    rds         = "http://127.0.0.1:5000"
    iam         = "http://127.0.0.1:5000"
    sts         = "http://127.0.0.1:5000"
  }
}
