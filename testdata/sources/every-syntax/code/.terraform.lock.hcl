# This file is maintained automatically by "terraform init".
# Manual edits may be lost in future updates.

provider "registry.terraform.io/hashicorp/aws" {
  version     = "3.69.0"
  constraints = "3.69.0"
  hashes = [
    "h1:FKB4AQJhjAPYrCTOclPWBAAAzBH9l6uIyr89iWQrtjc=",
  ]
}
