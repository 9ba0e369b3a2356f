variable "name" {}

resource "aws_sqs_queue" "jobs" {
  name = var.name
}

output "name" {
  value = aws_sqs_queue.jobs.name
}
