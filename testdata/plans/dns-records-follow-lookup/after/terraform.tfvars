mail_ttl = 900
