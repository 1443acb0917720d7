"""Plays a set-up on the compiled engine, and counts or narrates what happens."""
