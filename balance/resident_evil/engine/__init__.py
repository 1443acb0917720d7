"""The compiled rules. `advance` runs a game until a player must answer a question."""
