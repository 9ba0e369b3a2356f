locals {
  certificates = jsondecode(file("${path.module}/certificates.json"))
  challenges   = merge([for k, c in local.certificates : { for n in c.names : "${n}.${c.zone}" => k }]...)
}

resource "tls_private_key" "ca" {
  algorithm = "ED25519"
}

resource "tls_self_signed_cert" "ca" {
  private_key_pem       = tls_private_key.ca.private_key_pem
  is_ca_certificate     = true
  validity_period_hours = 87600
  allowed_uses          = ["cert_signing"]

  subject {
    common_name = "Larkspur Test CA"
  }
}

resource "tls_private_key" "leaf" {
  for_each = local.certificates

  algorithm   = "ECDSA"
  ecdsa_curve = try(each.value.curve, "P384")
}

resource "tls_cert_request" "leaf" {
  for_each = local.certificates

  private_key_pem = tls_private_key.leaf[each.key].private_key_pem
  dns_names       = [for n in each.value.names : "${n}.${each.value.zone}"]

  subject {
    common_name = "${each.value.names[0]}.${each.value.zone}"
  }
}

resource "tls_locally_signed_cert" "leaf" {
  for_each = local.certificates

  cert_request_pem      = tls_cert_request.leaf[each.key].cert_request_pem
  ca_private_key_pem    = tls_private_key.ca.private_key_pem
  ca_cert_pem           = tls_self_signed_cert.ca.cert_pem
  validity_period_hours = 24 * try(each.value.days, 90)
  allowed_uses          = ["server_auth", "digital_signature"]
}

resource "terraform_data" "challenge" {
  for_each = local.challenges
  input    = { name = "_challenge.${each.key}", value = sha1(tls_cert_request.leaf[each.value].cert_request_pem) }
}

resource "terraform_data" "listener" {
  for_each = toset(["web", "api", "internal"])
  input    = { name = each.key, certificates = { for k, c in local.certificates : k => tls_locally_signed_cert.leaf[k].id if c.listener == each.key } }
}
