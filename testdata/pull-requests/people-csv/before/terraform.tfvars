mail_domain = "corp.example.org"
