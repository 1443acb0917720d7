"""Uncompiled preparation: reads the cards, and draws up each strategy."""
