"""Plays a game one question at a time, for people, for users' own bots, and for explanations."""
