variable "spec" { type = object({ names = list(string), hours = optional(number, 2160) }) }
variable "issuer" { type = object({ key = string, cert = string }) }

resource "tls_private_key" "this" {
  algorithm = "ED25519"
}

resource "tls_cert_request" "this" {
  private_key_pem = tls_private_key.this.private_key_pem
  dns_names       = var.spec.names

  subject {
    common_name = var.spec.names[0]
  }
}

resource "tls_locally_signed_cert" "this" {
  cert_request_pem      = tls_cert_request.this.cert_request_pem
  ca_private_key_pem    = var.issuer.key
  ca_cert_pem           = var.issuer.cert
  validity_period_hours = var.spec.hours
  allowed_uses          = ["server_auth", "client_auth"]
}

resource "local_file" "certificate" {
  filename = "out/${var.spec.names[0]}.pem"
  content  = tls_locally_signed_cert.this.cert_pem
}
