"""The primitives of the intermediate form, for WebAssembly. They follow `runtime/library.py`.

This is Python that `subset.py` compiles, and that never runs as Python. Whatever it cannot do, it traps on, and the
play is then made in Python. It may count more operations than Python does, but never fewer.
"""
