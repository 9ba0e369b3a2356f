variable "mail_domain" {
  type    = string
  default = "example.com"
}

variable "contractor_review" {
  description = "When contractor access is next reviewed"
  type        = string
  default     = "2026-12-31"
}

variable "break_glass" {
  type    = bool
  default = false
}
