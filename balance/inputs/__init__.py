"""Reads what users type and save, and words what is wrong with it."""
