"""Compiles the effect language of docs/effects.md to the engine's tables."""
