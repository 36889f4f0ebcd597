"""Warnings about rules that check, but are unlikely to do what was meant. Each is one small module."""

from collections.abc import Iterator

from cupola.check.idle_players import idle_players
from cupola.check.idle_secrets import idle_secrets
from cupola.diagnostics import Diagnostic
from cupola.game.setup import Game
from cupola.lint import broad_despites, idle_hooks, idle_moves, row_reach, shared_targets, unused_constants
from cupola.load.loader import Rules
from cupola.ruleset.layers import Layer


def warn(rules: Rules, checked: Layer | None, games: list[Game]) -> Iterator[Diagnostic]:
    """`checked` is the ruleset being checked, or None for a game. `games` are its examples, or that game."""
    for module in (broad_despites, idle_hooks, row_reach, shared_targets):
        yield from module.find(rules)
    yield from idle_secrets(rules.rulebook.secret_blocks, rules.program.effects)
    for layer in rules.rulebook.layers:
        if layer is checked or layer.is_game:
            yield from unused_constants.find(rules, layer)
            own = (name for name, version in rules.rulebook.merged.tactics.items() if version.layer is layer)
            for name in own:
                yield from idle_moves.in_tactic(rules.rulebook.tactics[name], rules.program)
    for game in games:
        yield from idle_players(game.scenario, rules.program.effects, game.scenario.choices is not None)
        yield from idle_secrets(game.scenario.steps, rules.program.effects)
        yield from idle_moves.in_game(game)
