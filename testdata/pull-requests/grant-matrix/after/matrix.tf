locals {
  env_roles = {
    for pair in setproduct(local.environments, keys(local.roles)) : "${pair[0]}/${pair[1]}" => { env = pair[0], role = pair[1] }
    if contains(try(local.roles[pair[1]].only, local.environments), pair[0])
  }

  env_schemas = { for pair in setproduct(local.environments, keys(local.schemas)) : join(".", pair) => { env = pair[0], schema = pair[1] } }

  # One grant for the tables that exist, and one for those to come.
  grants = flatten([
    for key, r in local.env_roles : [
      for schema, level in local.roles[r.role].access : [
        for scope in ["current", "future"] : { role_key = key, env = r.env, schema = schema, scope = scope, privileges = local.levels[level] }
      ]
    ]
  ])

  services = { for k, r in local.env_roles : k => r if try(local.roles[r.role].service, false) }
}

resource "terraform_data" "schema" {
  for_each = local.env_schemas
  input    = { account = var.account, database = upper(each.value.env), name = upper(each.value.schema) }
}

resource "terraform_data" "role" {
  for_each = local.env_roles
  input    = { name = upper("${each.value.env}_${each.value.role}"), statement_timeout = try(local.roles[each.value.role].timeout, 3600) }
}

resource "terraform_data" "grant" {
  for_each = { for g in local.grants : "${g.role_key}/${g.schema}/${g.scope}" => g }
  input = {
    role       = terraform_data.role[each.value.role_key].id
    schema     = terraform_data.schema["${each.value.env}.${each.value.schema}"].id
    future     = each.value.scope == "future"
    privileges = each.value.privileges
  }
}

resource "null_resource" "masking" {
  for_each = { for k, s in local.env_schemas : k => s if local.schemas[s.schema].pii && s.env != "dev" }
  triggers = { schema = terraform_data.schema[each.key].id, policy = "MASK_PII" }
}

resource "terraform_data" "warehouse" {
  for_each = toset([for p in setproduct(local.environments, ["adhoc", "etl"]) : join("_", p)])
  input    = { name = upper(each.key), auto_suspend = var.suspend_after }
}
