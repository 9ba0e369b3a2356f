account        = "tern-analytics"
password_epoch = { dev = 1, stage = 1, prod = 4 }
