variable "hour" { type = number }

resource "random_integer" "minute" {
  min = 0
  max = 59
}

resource "null_resource" "crontab" {
  triggers = { line = "${random_integer.minute.result} ${var.hour} * * * pg_dumpall" }
}

resource "time_rotating" "full" {
  rotation_days = 90
}
