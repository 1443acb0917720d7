"""`balance sweep`: how hard or how fair is each set-up?"""
