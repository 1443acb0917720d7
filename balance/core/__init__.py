"""The plain types that games, runs and reports share."""
