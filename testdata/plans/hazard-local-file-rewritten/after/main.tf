terraform {
  required_providers {
    local = { source = "hashicorp/local", version = "2.9.0" }
  }
}

resource "local_file" "rewritten" {
  filename = "rewritten.txt"
  content  = "two"
}

resource "local_file" "untouched" {
  filename = "untouched.txt"
  content  = "same"
}

locals {
  untouched_hash = filesha256(local_file.untouched.filename)
}

resource "terraform_data" "of_rewritten" {
  input = filesha256(local_file.rewritten.filename)
}

resource "terraform_data" "of_untouched" {
  input = local.untouched_hash
}
