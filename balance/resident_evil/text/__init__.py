"""Cards, set-ups and strategies in words."""
