"""The one interpreter. It turns the checked tree into Python's own, with generated names, and runs that."""
