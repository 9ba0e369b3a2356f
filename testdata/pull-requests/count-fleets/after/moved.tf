moved {
  from = terraform_data.jump
  to   = terraform_data.bastion
}
