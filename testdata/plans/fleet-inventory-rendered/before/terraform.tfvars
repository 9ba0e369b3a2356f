domain = "corp.example.net"
