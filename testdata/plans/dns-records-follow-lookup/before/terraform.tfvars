mail_ttl = 86400
