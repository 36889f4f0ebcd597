"""Rosters, tables and boards in CSV, TSV and xlsx, read into the located nodes that YAML would give."""
