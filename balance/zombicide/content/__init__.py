"""Reads and checks the data files and users' quest files."""
