resource "terraform_data" "pool" {
  for_each = var.settings.pools
  input    = { name = each.key, min = each.value.min, max = each.value.max, subnets = [for s in terraform_data.subnet : s.id] }
}

resource "terraform_data" "app" {
  for_each = toset(["gateway", "ingest", "query", "scheduler"])
  input    = { chart = "oci://charts.example.com/${each.key}", values = yamlencode({ image = { tag = var.release }, region = var.region, residency = var.residency }) }
}

resource "terraform_data" "backup" {
  for_each = toset(["volumes", "database"])
  input    = { vault = "${var.region}-${each.key}", expires = "${var.settings.backup_days}d" }
}

resource "terraform_data" "bootstrap" {
  triggers_replace = { script = "bootstrap-v4.sh" }

  lifecycle {
    ignore_changes = [triggers_replace]
  }
}
