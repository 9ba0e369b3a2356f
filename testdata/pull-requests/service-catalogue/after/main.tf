locals {
  sizes    = yamldecode(file("${path.module}/sizes.yaml"))
  services = merge([for f in fileset(path.module, "catalogue/*.yaml") : yamldecode(file("${path.module}/${f}"))]...)
  rota     = jsondecode(data.local_file.rota.content)
}

# Exported every night by the paging system.
data "local_file" "rota" {
  filename = "exports/rota.json"
}

module "service" {
  source   = "./modules/service"
  for_each = local.services

  name       = each.key
  spec       = each.value
  size       = local.sizes[each.value.size]
  escalation = local.rota[each.value.team]
  log_days   = 14
}

moved {
  from = terraform_data.portal_team
  to   = terraform_data.team_page
}

resource "terraform_data" "team_page" {
  for_each = toset([for s in local.services : s.team])
  input = {
    team = each.key
    owns = sort([for n, s in local.services : n if s.team == each.key])
  }
}
