variable "name" { type = string }

resource "random_integer" "minute" {
  min = 0
  max = 59
}

resource "null_resource" "cron" {
  triggers = { line = "${random_integer.minute.result} 3 * * * ${var.name}" }
}
