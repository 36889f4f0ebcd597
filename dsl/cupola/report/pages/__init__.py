"""Pages to print and share: rule sheets, and reports with charts."""
