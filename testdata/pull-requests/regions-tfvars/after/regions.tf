module "virginia" {
  source = "./modules/region"

  region        = "us-east-1"
  settings      = var.virginia
  release       = var.releases[var.virginia.wave]
  office_ranges = var.office_ranges
  blocklist     = local.blocklist
}

module "oregon" {
  source = "./modules/region"

  region        = "us-west-2"
  settings      = var.oregon
  release       = var.releases[var.oregon.wave]
  office_ranges = var.office_ranges
  blocklist     = local.blocklist
}

module "dublin" {
  source = "./modules/region"

  region        = "eu-west-1"
  settings      = var.dublin
  release       = var.releases[var.dublin.wave]
  office_ranges = var.office_ranges
  blocklist     = local.blocklist
  residency     = "eu"
}

module "sydney" {
  source = "./modules/region"

  region        = "ap-southeast-2"
  settings      = var.sydney
  release       = var.releases[var.sydney.wave]
  office_ranges = var.office_ranges
  blocklist     = local.blocklist
}
