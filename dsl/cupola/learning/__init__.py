"""Players that teach themselves a game which is too large to solve. Start reading at `league.py`."""
