leaf_days = 90
