"""Turns a set-up and its cards' effects into the engine's integer tables."""
