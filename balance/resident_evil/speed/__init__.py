"""The Speed Mini-Game: a two-player race in real time, on a small kernel of its own."""
