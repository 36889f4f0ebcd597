"""Translations of the intermediate form into code that runs. They know nothing of clauses."""
