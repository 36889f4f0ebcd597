"""The back end for stories, play and exact odds. Start reading at `machine.py`."""
