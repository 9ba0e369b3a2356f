variable "suspend_after" {
  description = "Idle seconds before a warehouse stops"
  type        = number
  default     = 300
}

variable "account" {
  type    = string
  default = "tern-sandbox"
}

variable "password_epoch" {
  type = map(number)
}
