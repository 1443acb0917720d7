"""The decisions. They never read a deck's order, an objective's secret or the dice."""
