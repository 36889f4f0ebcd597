"""The ways to play. Each gives chances over the options of a decision. Start reading at `seating.py`."""
