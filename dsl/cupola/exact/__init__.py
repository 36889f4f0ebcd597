"""Exact odds and best play. Start reading at `solver.py`."""
