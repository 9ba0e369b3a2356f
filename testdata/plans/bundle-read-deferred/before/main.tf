resource "terraform_data" "build" {
  input = { compiler = "go1.23.4" }
}

module "bundle" {
  source   = "./bundle"
  for_each = { resize = { max_pixels = 4096 }, scan = { timeout = 20 }, notify = { retries = 3 } }

  name     = each.key
  settings = each.value

  depends_on = [terraform_data.build]
}

resource "local_file" "notice" {
  filename = "out/NOTICE"
  content  = "Built from the media repository.\n"
}
