"""The compiled decisions, and the strategies that steer them."""

BOTS = ("random", "novice", "expert")
