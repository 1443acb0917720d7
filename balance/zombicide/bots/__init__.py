"""The decisions. They read the open board, and never a deck, a secret or the dice."""
