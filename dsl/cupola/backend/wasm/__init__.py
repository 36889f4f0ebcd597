"""The back end for sampling. Start reading at `assembler.py`."""
