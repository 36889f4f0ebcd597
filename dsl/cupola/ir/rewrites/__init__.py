"""Passes that reorder a script before it is lowered, so that a solver meets fewer states."""
