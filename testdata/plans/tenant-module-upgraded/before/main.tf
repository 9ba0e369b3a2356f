module "tenant" {
  source   = "acme/tenant/local"
  version  = "1.8.0"
  for_each = { alder = 20, birch = 5, cedar = 50 }

  name      = each.key
  pool_size = each.value
}

module "cron" {
  source = "./backups"
  hour   = 3
}

resource "null_resource" "lease" {
  triggers = { cluster = "pg-main" }

  provisioner "local-exec" {
    command = "test ! -e lease.held"
  }

  lifecycle {
    create_before_destroy = true
  }
}
