"""Experiments on the cards on sale: what each is worth, and what one should cost."""
