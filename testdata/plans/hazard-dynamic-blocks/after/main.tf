resource "aws_vpc" "main" {
  cidr_block = "10.0.0.0/16"
}

resource "aws_internet_gateway" "main" {
  vpc_id = aws_vpc.main.id
}

resource "random_integer" "net" {
  count = 2
  min   = 10 + 100 * count.index
  max   = 90 + 100 * count.index
}

locals {
  peers         = [for net in random_integer.net : "172.16.${net.result}.0/24"]
  unknown_peers = distinct(local.peers)
}

resource "aws_route_table" "unknown_list" {
  vpc_id = aws_vpc.main.id

  dynamic "route" {
    for_each = local.unknown_peers
    content {
      cidr_block = route.value
      gateway_id = aws_internet_gateway.main.id
    }
  }
}

resource "aws_route_table" "known_list" {
  vpc_id = aws_vpc.main.id

  dynamic "route" {
    for_each = local.peers
    content {
      cidr_block = route.value
      gateway_id = aws_internet_gateway.main.id
    }
  }
}

resource "aws_route_table" "one_route" {
  vpc_id = aws_vpc.main.id

  dynamic "route" {
    for_each = ["0.0.0.0/0"]
    content {
      cidr_block = route.value
      gateway_id = aws_internet_gateway.main.id
    }
  }
}

resource "aws_route_table" "written_twice" {
  vpc_id = aws_vpc.main.id

  route {
    cidr_block = local.peers[0]
    gateway_id = aws_internet_gateway.main.id
  }

  route {
    cidr_block = local.peers[1]
    gateway_id = aws_internet_gateway.main.id
  }
}

resource "aws_network_acl" "unknown_list" {
  vpc_id = aws_vpc.main.id

  dynamic "ingress" {
    for_each = local.unknown_peers
    content {
      rule_no    = 100 + ingress.key
      action     = "allow"
      protocol   = "tcp"
      from_port  = 443
      to_port    = 443
      cidr_block = ingress.value
    }
  }
}

resource "aws_security_group" "beside_a_fixed_rule" {
  name   = "beside-a-fixed-rule"
  vpc_id = aws_vpc.main.id

  egress {
    from_port   = 53
    to_port     = 53
    protocol    = "udp"
    cidr_blocks = ["10.0.0.2/32"]
  }

  dynamic "egress" {
    for_each = local.unknown_peers
    content {
      from_port   = 443
      to_port     = 443
      protocol    = "tcp"
      cidr_blocks = [egress.value]
    }
  }
}

resource "aws_security_group" "known_list" {
  name   = "known-list"
  vpc_id = aws_vpc.main.id

  dynamic "ingress" {
    for_each = local.peers
    content {
      from_port   = 443
      to_port     = 443
      protocol    = "tcp"
      cidr_blocks = [ingress.value]
    }
  }
}

resource "aws_security_group" "written_twice" {
  name   = "written-twice"
  vpc_id = aws_vpc.main.id

  ingress {
    from_port   = 443
    to_port     = 443
    protocol    = "tcp"
    cidr_blocks = [local.peers[0]]
  }

  ingress {
    from_port   = 443
    to_port     = 443
    protocol    = "tcp"
    cidr_blocks = [local.peers[1]]
  }
}

resource "aws_security_group" "one_item" {
  name   = "one-item"
  vpc_id = aws_vpc.main.id

  dynamic "ingress" {
    for_each = distinct([local.peers[0]])
    content {
      from_port   = 443
      to_port     = 443
      protocol    = "tcp"
      cidr_blocks = [ingress.value]
    }
  }
}

resource "aws_launch_template" "real_blocks" {
  name = "real-blocks"

  dynamic "tag_specifications" {
    for_each = local.unknown_peers
    content {
      resource_type = ["instance", "volume"][tag_specifications.key]
      tags          = { Peer = tag_specifications.value }
    }
  }
}

resource "aws_ec2_managed_prefix_list" "real_blocks" {
  name           = "real-blocks"
  address_family = "IPv4"
  max_entries    = 5

  dynamic "entry" {
    for_each = local.unknown_peers
    content {
      cidr = entry.value
    }
  }
}

resource "aws_ec2_managed_prefix_list" "known_list" {
  name           = "known-list"
  address_family = "IPv4"
  max_entries    = 5

  dynamic "entry" {
    for_each = local.peers
    content {
      cidr = entry.value
    }
  }
}
