"""A game as a graph of chances, choices and ends, with equal states merged. Start reading at `places.py`."""
