"""Scripts as typed, turned into an immutable tree with true positions."""
