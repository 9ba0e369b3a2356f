module "refund" {
  source      = "./modules/function"
  name        = "refund"
  source_file = "src/refund.py"
  role_arn    = aws_iam_role.functions.arn
  environment = { PROVIDER = "sepa" }
}
