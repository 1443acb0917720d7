"""Plays a set-up on the compiled kernel, and counts or narrates its games."""
