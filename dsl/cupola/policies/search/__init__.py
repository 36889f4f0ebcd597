"""The computer player, for games too large to solve. Start reading at `policy.py`."""
