"""The team bot's decisions. It never reads a deck's order, an objective's secret or the dice."""
