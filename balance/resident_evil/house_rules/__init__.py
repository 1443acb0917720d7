"""House rules: files and options that are laid over the printed game."""
