resource "aws_vpc" "main" {
  tags = { Name = var.team }
}
