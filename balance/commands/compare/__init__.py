"""`balance compare`: which set-ups differ?"""
