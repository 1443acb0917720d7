"""Options, the grid, the runner and the run store. Nothing here knows a game."""
