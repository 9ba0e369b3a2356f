variable "shard_count" { type = number }

locals {
  readers     = ["metabase", "looker", "airflow"]
  shard_names = [for i in range(var.shard_count) : format("orders-%02d", i)]
}

resource "time_offset" "window" {
  base_rfc3339 = "2025-01-05T00:00:00Z"
  offset_hours = 2
}

resource "random_pet" "shard" {
  count  = var.shard_count
  prefix = local.shard_names[count.index]
}

resource "terraform_data" "shard" {
  count = var.shard_count
  input = { host = random_pet.shard[count.index].id, engine = "postgres16" }
}

resource "local_file" "router" {
  filename = "out/router.json"
  content  = jsonencode({ shards = local.shard_names, maintenance = time_offset.window.rfc3339 })
}

resource "null_resource" "announce" {
  triggers = { text = "Maintenance starts at ${time_offset.window.rfc3339}" }
}

resource "terraform_data" "schema" {
  input = { tool = "flyway", timeout = "5m" }
}

module "grants" {
  source     = "./grants"
  for_each   = toset(["eu", "us"])
  region     = each.key
  depends_on = [terraform_data.schema]
}

resource "random_password" "reader" {
  count   = length(local.readers)
  length  = 20
  keepers = { user = local.readers[count.index] }
}

resource "local_sensitive_file" "pgpass" {
  count    = length(local.readers)
  filename = "out/${local.readers[count.index]}.pgpass"
  content  = "*:5432:orders:${local.readers[count.index]}:${random_password.reader[count.index].result}"
}
