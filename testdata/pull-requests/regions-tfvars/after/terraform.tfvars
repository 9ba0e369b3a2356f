releases = {
  early = "2026.50.3"
  late  = "2026.50.3"
}

office_ranges = {
  london = "192.0.2.0/27"
  texas  = "192.0.2.64/27"
}

virginia = {
  cidr  = "10.10.0.0/16"
  zones = ["a", "b", "c"]
  wave  = "late"
  pools = {
    general = { min = 3, max = 12 }
    memory  = { min = 1, max = 4 }
  }
}

oregon = {
  cidr  = "10.20.0.0/16"
  zones = ["a", "b", "d"]
  wave  = "early"
  pools = {
    general = { min = 2, max = 6 }
    spot    = { min = 0, max = 20 }
  }
}

# Legal asks for 35 days of backups here.
dublin = {
  cidr        = "10.30.0.0/16"
  zones       = ["a", "b", "c"]
  wave        = "late"
  backup_days = 35
  pools = {
    general = { min = 3, max = 9 }
  }
}

sydney = {
  cidr  = "10.40.0.0/16"
  zones = ["b", "c"]
  wave  = "early"
  pools = {
    general = { min = 1, max = 14 }
  }
}
