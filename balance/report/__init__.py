"""Shows a run's DataFrames: in the terminal, as files, as plots and as a page."""
