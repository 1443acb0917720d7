"""Turns a run's counts into DataFrames of figures, each with its interval."""
