shard_count = 3
