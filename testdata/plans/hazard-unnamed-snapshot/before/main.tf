resource "aws_instance" "guarded" {
  ami                     = "ami-12c6146b"
  instance_type           = "t3.micro"
  disable_api_termination = true
}

resource "aws_rds_cluster" "unnamed_snapshot" {
  cluster_identifier = "unnamed-snapshot"
  engine             = "aurora-postgresql"
  master_username    = "app"
  master_password    = "CANARY-cluster-password"
}

resource "aws_rds_cluster" "no_snapshot" {
  cluster_identifier  = "no-snapshot"
  engine              = "aurora-postgresql"
  master_username     = "app"
  master_password     = "CANARY-cluster-password"
  skip_final_snapshot = true
}

resource "aws_cloudwatch_event_rule" "nightly" {
  name                = "nightly"
  schedule_expression = "rate(1 day)"
}

resource "random_id" "release" {
  byte_length = 4
  keepers     = { version = "1" }
}
