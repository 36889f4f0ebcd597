"""The intermediate form, and the one lowering of checked rules into it. Start reading at `ops.py`."""
