terraform {
  required_providers {
    local = { source = "hashicorp/local", version = "2.9.0" }
  }
}

resource "local_file" "rewritten" {
  filename = "rewritten.txt"
  content  = "one"
}

resource "local_file" "untouched" {
  filename = "untouched.txt"
  content  = "same"
}
