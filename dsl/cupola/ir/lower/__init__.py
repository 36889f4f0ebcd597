"""Lowers each statement and clause, in one place, for every command and back end. Start at `module.py`."""
