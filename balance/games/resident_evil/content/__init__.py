"""Reads and validates the data files, and compiles them to integer tables."""
