shard_count = 5
