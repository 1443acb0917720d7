"""`balance cards`: what is each card on sale worth?"""
