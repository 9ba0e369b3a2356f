resource "random_password" "auth" {
  length = 20
}
resource "terraform_data" "server" {
  input = sha1(random_password.auth.result)
}
resource "terraform_data" "parameters" {
  input = { eviction = "allkeys-lru" }
}
