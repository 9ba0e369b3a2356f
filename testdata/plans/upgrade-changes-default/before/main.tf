variable "owner" { default = "backend" }
module "queue" {
  source    = "acme/queue/null"
  version   = "2.3.0"
  for_each  = { mail = 2, video = 5 }
  name      = each.key
  consumers = each.value
  owner     = var.owner
}
resource "terraform_data" "wiki" {
  input = "https://wiki.example.com/queues"
}
resource "terraform_data" "audit" {
  input = { days = 4 }
}
