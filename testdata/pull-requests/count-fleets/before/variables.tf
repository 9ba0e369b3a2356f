variable "web_count" {
  default = 6
}

variable "worker_count" {
  default = 8
}

variable "broker_disk_gb" {
  default = 100
}

variable "worker_size" {
  default = "c.medium"
}

variable "canary_count" {
  default = 0
}

variable "operators" {
  default = ["alma", "bert", "chidi", "dora", "enzo", "fumi"]
}

variable "join_token" {
  sensitive = true
  default   = "CANARY-fleet-join-7f3a"
}
