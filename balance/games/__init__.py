"""A folder for each game. A game knows no command, and no other game."""
