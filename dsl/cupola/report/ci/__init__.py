"""Diagnostics and test results in the formats that CI services read."""
