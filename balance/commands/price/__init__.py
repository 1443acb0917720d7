"""`balance price`: what should a card cost?"""
