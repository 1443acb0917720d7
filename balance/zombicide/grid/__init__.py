"""Turns options into cells, and says how a report shows them."""
