variable "releases" { type = map(string) }
variable "office_ranges" { type = map(string) }
variable "virginia" { type = any }
variable "oregon" { type = any }
variable "dublin" { type = any }
variable "sydney" { type = any }

variable "failover" {
  type    = object({ enabled = bool, ttl = number })
  default = { enabled = false, ttl = 30 }
}
