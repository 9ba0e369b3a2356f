resource "aws_vpc" "main" {
  cidr_block = "10.0.0.0/16"
}

resource "aws_security_group" "bastion" {
  name   = "bastion"
  vpc_id = aws_vpc.main.id

  ingress {
    from_port   = 22
    to_port     = 22
    protocol    = "tcp"
    cidr_blocks = ["0.0.0.0/0"]
  }
}

resource "aws_security_group" "web" {
  name   = "web"
  vpc_id = aws_vpc.main.id
  tags   = { Tier = "gold" }

  ingress {
    from_port   = 443
    to_port     = 443
    protocol    = "tcp"
    cidr_blocks = ["0.0.0.0/0"]
  }
}

resource "aws_security_group" "mixed" {
  name   = "mixed"
  vpc_id = aws_vpc.main.id

  ingress {
    from_port   = 8080
    to_port     = 8080
    protocol    = "tcp"
    cidr_blocks = ["10.0.0.0/8"]
  }
}

resource "aws_security_group_rule" "metrics" {
  type              = "ingress"
  security_group_id = aws_security_group.mixed.id
  from_port         = 9100
  to_port           = 9100
  protocol          = "tcp"
  cidr_blocks       = ["10.1.0.0/16"]
}

resource "aws_instance" "resized" {
  ami           = "ami-12c6146b"
  instance_type = "t3.large"
}

resource "aws_instance" "tagged" {
  ami           = "ami-12c6146b"
  instance_type = "t3.micro"
  tags          = { Tier = "gold" }
}

resource "aws_cloudwatch_log_group" "shorter" {
  name              = "shorter"
  retention_in_days = 30
}

resource "aws_cloudwatch_log_group" "longer" {
  name              = "longer"
  retention_in_days = 90
}

resource "aws_s3_bucket" "reports" {
  bucket = "example-reports"
}

resource "aws_s3_bucket_public_access_block" "reports" {
  bucket              = aws_s3_bucket.reports.id
  block_public_policy = false
}

resource "aws_iam_role" "deploy" {
  name = "deploy"
  assume_role_policy = jsonencode({
    Version   = "2012-10-17"
    Statement = [{ Effect = "Allow", Action = "sts:AssumeRole", Principal = { AWS = ["arn:aws:iam::123456789012:root", "arn:aws:iam::210987654321:root"] } }]
  })
}

resource "aws_launch_template" "nodes" {
  name          = "nodes"
  image_id      = "ami-12c6146b"
  instance_type = "t3.micro"
}

resource "aws_autoscaling_group" "nodes" {
  for_each = { scaled = 1, lowered = 1 }

  name                      = each.key
  min_size                  = 0
  max_size                  = 5
  desired_capacity          = each.value
  availability_zones        = ["us-east-1a"]
  wait_for_capacity_timeout = "0"

  launch_template {
    id = aws_launch_template.nodes.id
  }
}

resource "aws_s3_bucket_policy" "reports" {
  bucket = aws_s3_bucket.reports.id
  policy = jsonencode({
    Version   = "2012-10-17"
    Statement = [{ Effect = "Allow", Action = "s3:GetObject", Principal = "*", Resource = "${aws_s3_bucket.reports.arn}/*" }]
  })
}

resource "aws_iam_role_policy_attachment" "admin" {
  role       = aws_iam_role.deploy.name
  policy_arn = "arn:aws:iam::aws:policy/AdministratorAccess"
}

resource "aws_iam_policy_attachment" "read" {
  name       = "read"
  roles      = [aws_iam_role.deploy.name]
  policy_arn = "arn:aws:iam::aws:policy/ReadOnlyAccess"
}
