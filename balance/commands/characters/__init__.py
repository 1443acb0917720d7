"""`balance characters`: which characters are strong, and why?"""
