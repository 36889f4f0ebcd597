"""A play told in the game's own words."""
