"""Reads and checks the data files, and writes them into the integer tables."""
