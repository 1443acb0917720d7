"""The search for strategies."""
