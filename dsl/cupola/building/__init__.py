"""Reads a battle on a board from its file, and writes changes to it: what the scenario builder does."""
