resource "terraform_data" "flow_bucket" {
  input = { name = "flows-${var.region}" }
}

resource "terraform_data" "flow_log" {
  input = { network = terraform_data.network.id, bucket = terraform_data.flow_bucket.id, traffic = "REJECT" }
}
