variable "owner" { default = "backend" }
module "queue" {
  source    = "acme/queue/null"
  version   = "3.0.0"
  for_each  = { mail = 2, video = 8 }
  name      = each.key
  consumers = each.value
  owner     = var.owner
}
resource "terraform_data" "runbook" {
  input = "https://wiki.example.com/queues"
}
resource "terraform_data" "audit" {
  input = { days = 14 }
}

moved {
  from = terraform_data.wiki
  to   = terraform_data.runbook
}
