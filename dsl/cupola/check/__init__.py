"""Resolves names, types and purity. What comes out is the checked tree that the runtime runs."""
