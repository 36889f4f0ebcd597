"""Results as text, JSON and pages. Nothing here reads a file or prints."""
