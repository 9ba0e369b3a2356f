resource "random_password" "cache" {
  length = 24
}

resource "terraform_data" "cache" {
  input = { engine = "valkey", password = random_password.cache.result }
}

resource "local_file" "cache_unit" {
  filename = "out/cache.service"
  content  = "[Service]\nEnvironment=NODE=${terraform_data.cache.id}\n"
}
