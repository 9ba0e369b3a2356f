variable "mail_domain" {
  type    = string
  default = "mail.example.com"
}

variable "contractor_review" {
  description = "When contractor access is next reviewed"
  type        = string
  default     = "2027-06-30"
}

variable "break_glass" {
  type    = bool
  default = false
}
