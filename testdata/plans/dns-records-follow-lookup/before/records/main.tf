variable "zone" { type = object({ zone_id = string, name = string }) }
variable "records" { type = list(object({ name = string, type = string, ttl = number, values = list(string) })) }

resource "aws_route53_record" "this" {
  for_each = { for r in var.records : "${r.name} ${r.type}" => r }

  zone_id = var.zone.zone_id
  name    = "${each.value.name}.${var.zone.name}"
  type    = each.value.type
  ttl     = each.value.ttl
  records = each.value.values
}
