variable "region" { type = string }
variable "release" { type = string }
variable "office_ranges" { type = map(string) }
variable "blocklist" { type = list(string) }

variable "residency" {
  type    = string
  default = "none"
}

variable "settings" {
  type = object({
    cidr        = string
    zones       = list(string)
    wave        = string
    backup_days = optional(number, 7)
    pools       = map(object({ min = number, max = number }))
  })
}
