variable "name" { type = string }
variable "settings" { type = map(number) }

data "archive_file" "this" {
  type        = "zip"
  output_path = "out/${var.name}.zip"

  source {
    filename = "settings.json"
    content  = jsonencode(var.settings)
  }
}

resource "terraform_data" "upload" {
  triggers_replace = { sha256 = data.archive_file.this.output_sha256 }
}
