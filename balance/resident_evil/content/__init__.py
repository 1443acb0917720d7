"""The printed cards, modes and set-ups, and the names by which users call them."""
