"""Everything that runs scripts to learn something: set-up, plays, examples, odds, samples and search."""
