"""Shows a run and its findings: in the terminal, as files, as plots and as a page."""
