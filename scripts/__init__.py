"""Maintainers' scripts, which the Makefile runs. They are not installed."""
