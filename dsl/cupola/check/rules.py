"""Checks the merged rulesets, in one pass that reports every error."""

from cupola.check import typed
from cupola.check.effects import Effects
from cupola.check.entities import check_presets, name_the_set_up
from cupola.check.expressions import check
from cupola.check.hooks import check_hook, check_invariant
from cupola.check.model import Routine, Rule, Rulebook
from cupola.check.players import check_tactics
from cupola.check.ranking import rank_insteads
from cupola.check.routines import Definitions
from cupola.check.scope import Context
from cupola.check.scripts import clauses_in
from cupola.check.tables import check_table, declare_table, sort_tables
from cupola.check.vocabulary import declare_vocabulary, mark_assumptions
from cupola.check.word_entries import check_words
from cupola.diagnostics import Diagnostics
from cupola.ruleset.merge import MergedRules
from cupola.ruleset.nodes import Mapping, Scalar
from cupola.syntax import tree

SET_UP = "set_up"


def check_rules(merged: MergedRules, diagnostics: Diagnostics, overrides: dict[str, Scalar] | None = None) -> Context:
    """`overrides` are those that change which entities a game has, where its own rules are among the merged."""
    context = Context(Rulebook(merged), diagnostics, check)
    context.rulebook.routines[SET_UP] = Routine(SET_UP, None, "event")
    declare_vocabulary(context)
    unreadable = set(context.unreadable)
    for layer in (each for each in merged.layers if each.is_game):
        context.rulebook.own_set_up = name_the_set_up(layer.documents[0].root, context, dict(overrides or {}))
    unreported = context.unreadable - unreadable  # until the game itself is checked
    definitions = Definitions(context)
    tables = {declare_table(table, context): table for table in merged.tables.values()}
    clauses = _read_rules(context)
    for clause, rule in clauses:
        if isinstance(clause, tree.Definition):
            definitions.declare(clause, rule)
        elif isinstance(clause, tree.Broken):
            context.unreadable.update(clause.names)
        elif isinstance(clause, tree.Hook) and clause.label:
            context.labels.add(clause.label.name)
    definitions.check_all()
    for routine, table in tables.items():
        check_table(routine, table, context)
    sort_tables(list(tables), context)
    for clause, rule in clauses:
        if isinstance(clause, tree.Hook):
            check_hook(clause, rule, context)
        elif isinstance(clause, tree.Always):
            context.rulebook.invariants.append(check_invariant(clause, rule, context))
    _keep_dice_out_of_set_up(context)
    rank_insteads(context)
    check_tactics(context)
    mark_assumptions(context)
    check_presets(context)
    check_words(context, forces_are_changed=bool(overrides))
    context.unreadable -= unreported
    return context


def _read_rules(context: Context) -> list[tuple[tree.Clause, Rule]]:
    clauses: list[tuple[tree.Clause, Rule]] = []
    for name, version in context.rulebook.merged.rules.items():
        body = version.node
        assert isinstance(body, Mapping)
        words = body.text("text"), body.text("cite"), body.text("ruling")
        rule = context.rulebook.rules[name] = Rule(name, version.name.span, version.layer, version.first.layer, *words)
        context.references.append((rule.span, rule))
        if script := body.scalar("script"):
            clauses += ((clause, rule) for clause in clauses_in(script, context.diagnostics))
    return clauses


def _keep_dice_out_of_set_up(context: Context) -> None:
    effects = Effects(context.rulebook)
    for hook in context.rulebook.routines[SET_UP].hooks:
        nodes = typed.walk(hook.body) if effects.of(hook.body).branches else ()
        causes = (each for each in nodes if isinstance(each, typed.Chance | typed.Choice | typed.Call))
        if cause := next((each for each in causes if effects.of(each).branches), None):
            verb = "decide" if effects.of(cause).decides else "roll"
            summary = f"`set_up()` may not {verb}, but `{cause.span.words}` can"
            context.diagnostics.add("impure", cause.span, summary, f"{verb} in the game's first step")
