worker_size  = "c.xlarge"
worker_count = 12
