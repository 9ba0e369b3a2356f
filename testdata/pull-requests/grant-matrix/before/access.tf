locals {
  environments = ["dev", "stage", "prod"]

  levels = {
    read  = ["USAGE", "SELECT"]
    write = ["USAGE", "SELECT", "INSERT", "UPDATE", "TRUNCATE"]
    owner = ["ALL"]
    audit = ["USAGE"]
  }

  schemas = {
    raw     = { pii = true }
    core    = { pii = true }
    marts   = { pii = false }
    finance = { pii = false }
    events  = { pii = false }
  }

  roles = {
    analyst = {
      access  = { core = "read", marts = "read" }
      timeout = 600
    }
    loader = {
      access  = { raw = "write", events = "write" }
      service = true
    }
    transformer = {
      access  = { raw = "read", core = "owner", marts = "owner", finance = "write" }
      service = true
    }
    controller = {
      access  = { finance = "read" }
      timeout = 900
    }
    bi = {
      access  = { marts = "read", finance = "read" }
      service = true
      timeout = 120
    }
    intern = {
      access = { marts = "read", events = "read" }
      only   = ["dev", "stage"]
    }
  }
}
