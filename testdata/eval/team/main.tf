variable "team" {
  type = object({
    name = string
    size = optional(number, 1)
    lead = optional(string)
  })
}

variable "port" {
  type     = number
  default  = 443
  nullable = false
}

output "team" {
  value = var.team
}

output "port" {
  value = var.port
}

output "folder" {
  value = path.module
}

output "token" {
  value     = "made-up-${var.team.name}"
  sensitive = true
}
