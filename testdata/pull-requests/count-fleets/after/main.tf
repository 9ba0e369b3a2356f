locals {
  racks  = ["r1", "r2", "r3"]
  ntp    = "ntp1.dc.example.net"
  syslog = "logs.dc.example.net"
}

# The image pipeline writes the newest build of each family here.
data "local_file" "broker_image" {
  filename = "images/broker.latest"
}

resource "null_resource" "account" {
  count    = length(var.operators)
  triggers = { login = var.operators[count.index], home = "/home/${var.operators[count.index]}" }
}

resource "local_file" "inventory" {
  filename = "out/inventory.ini"
  content = templatefile("${path.module}/templates/inventory.ini.tftpl", {
    web     = terraform_data.web[*].id
    workers = terraform_data.wrk[*].id
    brokers = terraform_data.broker[*].id
  })
}
