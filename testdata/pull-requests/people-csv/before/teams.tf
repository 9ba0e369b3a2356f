locals {
  teams   = { for t in csvdecode(file("${path.module}/teams.csv")) : t.team => t }
  members = { for t in keys(local.teams) : t => [for login, p in local.people : login if contains(p.teams, t)] }
}

resource "aws_iam_group" "team" {
  for_each = local.teams
  name     = each.key
}

resource "aws_iam_role" "team" {
  for_each = local.teams

  name                 = "team-${each.key}"
  max_session_duration = each.value.session_hours * 3600
  tags                 = { CostCentre = each.value.cost_centre }
  assume_role_policy = jsonencode({
    Version   = "2012-10-17"
    Statement = [{ Effect = "Allow", Action = "sts:AssumeRole", Principal = { AWS = "arn:aws:iam::123456789012:root" } }]
  })
}

resource "aws_iam_role_policy" "team" {
  for_each = local.teams

  name = "services"
  role = aws_iam_role.team[each.key].name
  policy = jsonencode({
    Version   = "2012-10-17"
    Statement = [{ Effect = "Allow", Action = [for s in split(" ", each.value.services) : "${s}:Get*"], Resource = "*" }]
  })
}

resource "aws_ssm_parameter" "roster" {
  for_each = local.members

  name           = "/directory/${each.key}"
  type           = "StringList"
  insecure_value = join(",", each.value)
}
