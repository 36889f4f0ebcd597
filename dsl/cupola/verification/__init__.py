"""Holds a game to what it asserts: its examples, and a search of all that can happen."""
