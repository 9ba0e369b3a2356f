variable "suspend_after" {
  description = "Idle seconds before a warehouse stops"
  type        = number
  default     = 600
}

variable "account" {
  type    = string
  default = "sandbox"
}

variable "password_epoch" {
  type = map(number)
}
