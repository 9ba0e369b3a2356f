variable "name" { type = string }
variable "unit" { type = string }
variable "days" { type = number }
variable "ca" { type = object({ key = string, cert = string }) }

resource "tls_private_key" "this" {
  algorithm   = "ECDSA"
  ecdsa_curve = "P256"
}

resource "tls_cert_request" "this" {
  private_key_pem = tls_private_key.this.private_key_pem
  dns_names       = ["${var.name}.mesh"]
  subject {
    common_name         = var.name
    organizational_unit = var.unit
  }
}

resource "tls_locally_signed_cert" "this" {
  cert_request_pem      = tls_cert_request.this.cert_request_pem
  ca_private_key_pem    = var.ca.key
  ca_cert_pem           = var.ca.cert
  validity_period_hours = var.days * 24
  early_renewal_hours   = var.days * 8
  allowed_uses          = ["server_auth", "client_auth"]
}

resource "local_file" "chain" {
  filename = "out/${var.name}.pem"
  content  = "${tls_locally_signed_cert.this.cert_pem}${var.ca.cert}"
}

output "fingerprint" { value = tls_private_key.this.public_key_fingerprint_sha256 }
