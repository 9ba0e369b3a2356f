resource "random_id" "build" {
  byte_length = 4
}

resource "random_pet" "fleet" {}

locals {
  common = { Team = "search", Build = random_id.build.hex }
}

module "pool" {
  source = "./pool"
  name   = "indexers"
  labels = merge(local.common, { Fleet = random_pet.fleet.id })
}
