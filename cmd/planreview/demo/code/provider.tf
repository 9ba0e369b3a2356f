provider "aws" {
  region                      = "us-east-1"
  skip_credentials_validation = true
  skip_metadata_api_check     = true
  s3_use_path_style           = true

  endpoints {
    autoscaling = "http://127.0.0.1:5000"
    dynamodb    = "http://127.0.0.1:5000"
    ec2         = "http://127.0.0.1:5000"
    iam         = "http://127.0.0.1:5000"
    s3          = "http://127.0.0.1:5000"
    sns         = "http://127.0.0.1:5000"
    ssm         = "http://127.0.0.1:5000"
    sts         = "http://127.0.0.1:5000"
  }
}
