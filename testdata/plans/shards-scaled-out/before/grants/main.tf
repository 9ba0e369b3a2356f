variable "region" { type = string }

data "local_file" "sql" {
  filename = "grants.sql"
}

resource "null_resource" "apply" {
  triggers = { region = var.region, sql = data.local_file.sql.content_sha256 }
}
