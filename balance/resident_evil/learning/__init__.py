"""Finds the strategies that the bots play."""
