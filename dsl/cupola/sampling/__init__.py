"""Plays with real dice: one with its story, or many for their odds."""
