leaf_days = 30
