"""Odds by sampling."""
