variable "web_count" {
  default = 6
}

variable "worker_count" {
  default = 8
}

variable "broker_disk_gb" {
  default = 200
}

variable "worker_size" {
  default = "c.large"
}

variable "canary_count" {
  default = 0
}

variable "operators" {
  default = ["alma", "bert", "dora", "enzo", "fumi"]
}

variable "join_token" {
  sensitive = true
  default   = "CANARY-fleet-join-7f3a"
}
