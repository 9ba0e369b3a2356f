locals {
  environments = ["dev", "stage", "prod"]

  levels = {
    read  = ["USAGE", "SELECT"]
    write = ["USAGE", "SELECT", "INSERT", "UPDATE"]
    owner = ["ALL"]
    audit = ["USAGE", "MONITOR"]
  }

  schemas = {
    raw     = { pii = true }
    core    = { pii = true }
    marts   = { pii = false }
    finance = { pii = true }
    events  = { pii = false }
  }

  roles = {
    analyst = {
      access  = { core = "read", events = "read", marts = "read" }
      timeout = 300
    }
    loader = {
      access  = { raw = "write", events = "write" }
      service = true
    }
    transformer = {
      access  = { raw = "read", core = "owner", marts = "owner", finance = "write" }
      service = true
    }
    accountant = {
      access  = { finance = "read" }
      timeout = 900
    }
    bi = {
      access  = { marts = "read", finance = "read" }
      service = true
      timeout = 120
    }
  }
}
