"""The bundled rulesets and sample games, installed as `cupola.bundled_rulesets`."""
