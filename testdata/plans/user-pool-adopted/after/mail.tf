resource "aws_ssm_parameter" "mail" {
  for_each    = { sender = "no-reply@example.com", reply-to = "help@example.com" }
  name        = "/identity/mail/${each.key}"
  type        = "String"
  value       = each.value
  description = "Used in invitation mail"
}

import {
  to = aws_ssm_parameter.mail["sender"]
  id = "/identity/mail/sender"
}

import {
  to = aws_ssm_parameter.mail["reply-to"]
  id = "/identity/mail/reply-to"
}
