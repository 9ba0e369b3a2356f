variable "curve" { type = string }

resource "tls_private_key" "root" {
  algorithm   = "ECDSA"
  ecdsa_curve = var.curve
}

resource "tls_self_signed_cert" "root" {
  private_key_pem       = tls_private_key.root.private_key_pem
  is_ca_certificate     = true
  validity_period_hours = 87600
  allowed_uses          = ["cert_signing", "crl_signing"]

  subject {
    common_name = "Mesh Root"
  }
}

output "certificate" { value = tls_self_signed_cert.root.cert_pem }

output "issuer" {
  value     = { key = tls_private_key.root.private_key_pem, cert = tls_self_signed_cert.root.cert_pem }
  sensitive = true
}
