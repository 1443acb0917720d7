"""`balance evolve`: what is the best strategy for a set-up?"""
