"""Measures a game, or many versions of it: compare, sweep and weigh."""
