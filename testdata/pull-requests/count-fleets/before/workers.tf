resource "terraform_data" "wrk" {
  count = var.worker_count

  input = { name = format("worker-%02d", count.index + 1), rack = element(local.racks, count.index), size = var.worker_size, token = var.join_token }
}

resource "local_file" "worker_unit" {
  count = var.worker_count

  filename = format("out/worker-%02d.service", count.index + 1)
  content = templatefile("${path.module}/templates/worker.service.tftpl", {
    index = count.index
    batch = count.index < 4 ? 20 : 100
  })
}
