variable "name" { type = string }
variable "spec" { type = any }
variable "size" { type = object({ cpu = number, memory = number }) }
variable "escalation" { type = string }

variable "log_days" {
  type    = number
  default = 7
}
