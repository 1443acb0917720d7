"""Zombicide: Black Plague, with No Rest for the Wicked."""
