"""`balance ladder`: which bot is stronger?"""
