"""Turns counts into figures, intervals and verdicts. It touches no file."""
