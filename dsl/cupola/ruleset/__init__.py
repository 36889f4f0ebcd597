"""Rule files read as located YAML, checked for shape, and laid over one another."""
