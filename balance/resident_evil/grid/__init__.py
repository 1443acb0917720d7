"""Turns options into cells: axes, defaults and legal combinations."""
