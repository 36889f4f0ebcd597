"""The JSON Schemas of Cupola's files, installed as `cupola.bundled_schemas`."""
