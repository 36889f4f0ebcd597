"""The learner itself: actor-critic on a small network. Start reading at `plays.py`.

This is the subset of Python that `backend/wasm/subset.py` compiles into a game's module. It knows the game only by
the tables of `memory.py`, which the host fills in.
"""
