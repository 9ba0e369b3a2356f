resource "terraform_data" "bastion" {
  count = 2
  input = { name = "bastion-${count.index}", size = "t.small" }
}

resource "local_file" "motd" {
  count = 2

  filename = "out/bastion-${count.index}.motd"
  content  = "bastion-${count.index}: authorised use only\n"
}
