"""The compiled decisions, and the strategies that steer them."""
