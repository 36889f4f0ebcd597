"""How a game at the table stands: its cards, what is being asked, and a button for each thing that can be done."""

from collections.abc import Iterator
from functools import cached_property

from cupola.browse.index import Index
from cupola.check import typed
from cupola.check.grid import PLACE
from cupola.check.model import Entity, Routine
from cupola.diagnostics import CupolaError
from cupola.load.texts import spaced
from cupola.play.choices import Choice
from cupola.play.match import OWN_STEPS, has_decisions
from cupola.play.menu import Offer
from cupola.play.prospects import Form, Prospects
from cupola.play.referee import Referee
from cupola.play.sides import ending
from cupola.report.board import change_lines
from cupola.report.choices import ending_json
from cupola.report.colour import unstyle
from cupola.report.replies import question_json
from cupola.report.text import safe
from cupola.ruleset import bundled
from cupola.runtime.decisions import Call
from cupola.sheet.cards import record_cards
from cupola.sheet.prose import capital, heading
from cupola.sheet.rule_words import one_line
from cupola.workbench.problems import Json

_STEPS_LISTED = 100


class Board:
    def __init__(self, referee: Referee) -> None:
        self.referee, self.match, self.game = referee, referee.match, referee.game
        self.prospects = Prospects(referee)

    def view(self) -> Json:
        match, game = self.match, self.game
        cards, steps = record_cards(game, match.session.slots), list(enumerate(match.save.history, 1))
        for card in cards:  # that someone belongs to the vehicle whose card it is goes without saying
            for record in (each for group in card.groups for each in group.records):
                record.marks = [
                    each for each in record.marks if each.sort != "space" or capital(each.value) != card.vehicle.name
                ]
        carded = {each.id for card in cards for group in card.groups for each in group.records}
        others = [each for each in game.world.entities if each.full_name not in carded and each.kind.name != "vehicle"]
        others = [each for each in others if not game.world.cast.is_place(each)]
        actors = {each.parameters[0].type.name for each in self.referee.rulebook.actions if each.parameters}
        return {
            "title": safe(game.name),
            "under": safe(match.under),
            "computer": list(match.save.computer),
            "cards": cards,
            "others": [
                {"id": each.full_name, "name": heading(each.name), "figures": list(self._standing(each)), "marks": []}
                for each in others
            ],
            "actors": [
                each.full_name
                for each in game.world.entities
                if each.kind.name in actors and not game.world.cast.is_place(each)
            ],
            "question": self._question(),
            "open_moves": [] if match.question else self.moves(None)["permitted"],
            "events": self._events,
            "has_steps": bool(game.scenario.steps),
            "has_decisions": has_decisions(game),
            "can_undo": bool(steps or match.save.pending),
            "can_redo": bool(match.undone) and (not match.question or match.can_take_up),
            "history": [
                {"number": at, "typed": safe(step.typed), "changes": [unstyle(it).strip() for it in change_lines(step)]}
                for at, step in steps[-_STEPS_LISTED:]
            ],
        }

    def ending(self) -> Json | None:
        """Of a fight that was played out in an earlier sitting."""
        history = self.match.save.history
        if self.match.question or not (history and history[-1].typed == OWN_STEPS and self.game.scenario.players):
            return None
        try:
            return ending_json(ending(self.match.session))
        except CupolaError:
            return None

    def moves(self, name: str | None) -> Json:
        """One actor's, or with no name those that need no actor."""
        actor, question = self.referee.entities[name] if name else None, self.match.question
        if isinstance(question, Choice):
            forms = [(self.prospects.of_options(each), "") for each in _by_actor(question).get(actor, {}).values()]
        else:
            offers = self.referee.offers(actor) if actor else self._offers_with_no_actor()
            forms = [(self.prospects.of_offer(each), _cost(each)) for each in offers]
        refused = self.prospects.refused(actor, [form.routine for form, _ in forms])
        return {
            "permitted": [_button(form, cost) for form, cost in forms],
            "refused": [{"name": heading(each.name), "reasons": list(map(safe, why))} for each, why in refused],
        }

    def _offers_with_no_actor(self) -> list[Offer]:
        actions = self.referee.rulebook.actions
        # A place has no card, so what is done to one is listed with what needs no actor.
        open = (
            each for each in actions if not each.actor_kind or (self.game.world.board and each.actor_kind == PLACE.name)
        )
        return [offer for each in open for offer in self.referee.offers(action=each)]

    def _question(self) -> Json | None:
        question = self.match.question
        if not isinstance(question, Choice):
            return {**question_json(question), "text": safe(f"Roll {question.name}")} if question else None
        groups = [
            {
                "actor": heading(actor.full_name.replace(".", " ")) if actor else "",
                "buttons": [_button(self.prospects.of_options(calls), "") for calls in by_action.values()],
            }
            for actor, by_action in _by_actor(question).items()
        ]
        plain = (at for at, each in enumerate(question.decision.options) if not isinstance(each, Call))
        return {
            "kind": "decision",
            "text": safe(question_json(question)["text"]),
            "groups": groups,
            "options": [{"text": safe(row.text), "line": row.line} for at in plain for row in question.rows([at])],
        }

    def _standing(self, entity: Entity) -> Iterator[str]:
        """What play can change, for one that has no card."""
        world, rulebook = self.game.world, self.referee.rulebook
        for field in (each for each in entity.kind.fields.values() if each in rulebook.assigned):
            value = world.read(self.match.session.slots, entity, field)
            if field.type.form == "bool" and value != self.game.program.defaults[field]:
                yield spaced(field.name) if value else f"not {spaced(field.name)}"
            elif field.type.form != "bool" and value not in (None, ()):
                yield f"{spaced(field.name)} {spaced(world.show(value, field.type))}"

    @cached_property
    def _events(self) -> list[Json]:
        """The main ones are those that the scenario calls, and those that need nothing and that no rule calls.
        One that is only a step within another rule is left out, unless it is common to all games or a house rule's."""
        rulebook, scenario = self.referee.rulebook, self.game.scenario
        index, nodes = Index(rulebook), typed.walk(scenario.steps, *scenario.explore)
        called = {each.routine for each in nodes if isinstance(each, typed.Call)}

        def is_main(event: Routine) -> bool:
            if self.game.program.effects.of_routine(event).decides:
                return False
            return event in called or not (event.parameters or index.subjects(index.items[event], "calls"))

        def is_offered(event: Routine) -> bool:
            if event in called or not index.subjects(index.items[event], "calls"):
                return True
            rules = [each for each in (event.rule, *(hook.rule for hook in event.hooks)) if each]
            return any(
                each.set_by.is_house_rule or each.set_by.is_game or bundled.id_of(each.rank.path) == "core"
                for each in rules
            )

        events = (
            each for each in rulebook.routines.values() if each.sort == "event" and each.span and is_offered(each)
        )
        return [{**_button(self.prospects.of_event(each), ""), "is_main": is_main(each)} for each in events]


def _by_actor(choice: Choice) -> dict[Entity | None, dict[Routine, list[Call]]]:
    found: dict[Entity | None, dict[Routine, list[Call]]] = {}
    for call in (each for each in choice.decision.options if isinstance(each, Call)):
        has_actor = call.action.actor_kind and call.arguments[0] is not None
        actor = choice.world.at[call.arguments[0]] if has_actor else None
        found.setdefault(actor, {}).setdefault(call.action, []).append(call)
    return found


def _cost(offer: Offer) -> str:
    parts = []
    for price in offer.prices:
        low, high, purse = min(price.amounts), max(price.amounts), spaced(price.field.name)
        amount = str(low) if low == high else f"{low} to {high}"
        parts.append(f"{amount} {purse.removesuffix('s') if high == 1 and not purse.endswith('ss') else purse}")
    return " + ".join(parts)


def _button(form: Form, cost: str) -> Json:
    routine = form.routine
    return {
        "id": routine.name,
        "name": heading(routine.name),
        "text": one_line(routine.rule.text) if routine.rule else "",
        "cost": cost,
        "settled": [spaced(safe(each)) for each in form.settled],
        "blanks": form.blanks,
        "line": form.line,
    }
