"""`balance tune`: which numbers meet a target?"""
