resource "terraform_data" "broker" {
  count = 5

  input            = { name = "broker-${count.index}", rack = element(local.racks, count.index) }
  triggers_replace = { image = trimspace(data.local_file.broker_image.content) }
}

resource "terraform_data" "broker_disk" {
  count = 10
  input = { name = "broker-${floor(count.index / 2)}-data${count.index % 2}", gb = var.broker_disk_gb }
}

resource "null_resource" "attachment" {
  count    = 10
  triggers = { server = terraform_data.broker[floor(count.index / 2)].id, disk = terraform_data.broker_disk[count.index].id }
}
