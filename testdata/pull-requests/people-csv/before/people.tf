locals {
  people = { for p in csvdecode(file("${path.module}/people.csv")) : p.login => merge(p, { teams = split(";", p.teams) }) }
}

resource "aws_iam_user" "person" {
  for_each = local.people

  name = each.key
  path = "/people/"
  tags = merge(
    { Name = each.value.name, Mail = "${each.key}@${var.mail_domain}", Office = each.value.office, CostCentre = local.teams[each.value.teams[0]].cost_centre },
    each.value.employment == "contractor" ? { ReviewBy = var.contractor_review } : {},
  )
}

resource "aws_iam_user_group_membership" "person" {
  for_each = local.people

  user   = aws_iam_user.person[each.key].name
  groups = [for t in each.value.teams : aws_iam_group.team[t].name]
}

resource "aws_iam_user_policy" "self_service" {
  for_each = local.people

  name   = "self-service"
  user   = aws_iam_user.person[each.key].name
  policy = templatefile("${path.module}/policies/self-service.json.tftpl", { login = each.key })
}

resource "aws_iam_user" "break_glass" {
  count = var.break_glass ? 1 : 0

  name = "emergency"
  path = "/"
}
