"""Money, firms, jobs, households, homes and the bank."""
