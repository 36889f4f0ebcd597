"""Loads part of a stack of rulesets again, to see what the rest changes."""

from collections.abc import Sequence

from cupola.check.model import Rulebook
from cupola.ir.program import Program
from cupola.load.loader import reloader
from cupola.ruleset import bundled
from cupola.ruleset.layers import Layer


def _alone(layers: Sequence[Layer], among: Rulebook) -> Program | None:
    """These rulesets, from the very text that was loaded. None if they only work with the ones left out."""
    rules = reloader(among.merged.under.files).rules([layer.path for layer in layers])
    return rules.program if rules and rules.is_sound else None


def base_layers(rulebook: Rulebook) -> list[Layer]:
    """The base game. A game built on shared names alone is a base too, though it extends something."""
    bases = [layer for layer in rulebook.rulesets if not layer.is_house_rule]
    playable = {
        each.rule.rank for each in rulebook.routines.values() if each.rule and (each.table or each.sort == "action")
    }
    if playable.isdisjoint(bases) and all(layer.path in bundled.base_rulesets().values() for layer in bases):
        games = [layer for layer in playable if playable.isdisjoint(layer.ancestors)]
        return [each for each in rulebook.layers if each in bases or any(each in (g, *g.ancestors) for g in games)]
    return bases


def without_own_rules(program: Program) -> Program:
    rulebook = program.rulebook
    return program if rulebook.rulesets == rulebook.layers else _alone(rulebook.rulesets, rulebook) or program


def base_game(program: Program) -> Program:
    """Where two bases work together only under a house rule, the first stands for the base game."""
    bases = base_layers(program.rulebook)
    if not bases or len(bases) == len(program.rulebook.layers):
        return program
    tops = [layer for layer in bases if not any(other.extends(layer) for other in bases)]
    return _alone(bases, program.rulebook) or _alone(tops[:1], program.rulebook) or program
