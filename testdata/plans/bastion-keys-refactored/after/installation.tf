import {
  to = random_uuid.installation
  id = "6f1c2a54-83d7-4b0e-9a61-0c5de7b24f18"
}

resource "random_uuid" "installation" {}
