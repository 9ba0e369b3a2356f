module "queue" {
  source   = "../queue"
  for_each = try(var.spec.queues, {})

  name       = "${var.name}-${each.key}"
  visibility = try(each.value.visibility, null)
  escalation = var.escalation
}

module "database" {
  source = "../database"
  count  = can(var.spec.database) ? 1 : 0

  name   = var.name
  engine = var.spec.database.engine
}

resource "terraform_data" "task" {
  input = {
    image  = "registry.example.com/${var.name}:${var.spec.version}"
    cpu    = var.size.cpu
    memory = var.size.memory
    env = merge(
      try(var.spec.env, {}),
      { for k, q in module.queue : "QUEUE_${upper(k)}" => q.name },
      { for d in module.database : "DB_HOST" => d.host },
    )
  }
}

resource "terraform_data" "deployment" {
  input = { service = var.name, task = terraform_data.task.output, min_healthy = 100 }
}

resource "terraform_data" "logs" {
  input = { group = "/svc/${var.name}", days = var.log_days }
}

module "errors" {
  source = "../alert"

  name       = "${var.name}-5xx"
  threshold  = 5
  escalation = var.escalation
}
