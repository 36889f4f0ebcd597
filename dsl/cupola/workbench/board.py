"""How a game at the table stands: its cards, what is being asked, and a button for each thing that can be done."""

from functools import cached_property

from cupola.browse.index import Index
from cupola.check import typed
from cupola.check.grid import PLACE
from cupola.check.model import Entity, Routine
from cupola.check.words import capitalized
from cupola.diagnostics import CupolaError
from cupola.play.choices import Choice
from cupola.play.endings import Ending, ending
from cupola.play.match import OWN_STEPS, has_decisions
from cupola.play.menu import Offer
from cupola.play.prospects import Form, Prospects
from cupola.play.referee import Referee
from cupola.report.board import change_lines
from cupola.report.choices import question_json
from cupola.report.colour import unstyle
from cupola.report.offers import cost_in_words
from cupola.report.standing import facts
from cupola.report.text import safe
from cupola.ruleset import bundled
from cupola.runtime.decisions import Call
from cupola.sheet.cards import Card, Mark, record_cards
from cupola.sheet.rule_words import one_line
from cupola.workbench.problems import Json

_STEPS_LISTED = 100
_MOST_BUTTONS = 3


class Board:
    def __init__(self, referee: Referee) -> None:
        self.referee, self.match, self.game = referee, referee.match, referee.game
        self.voice, self.prospects = referee.match.voice, Prospects(referee)

    def view(self) -> Json:
        match, game = self.match, self.game
        voice, slots = self.voice, match.session.slots
        cards, steps = record_cards(game, slots), list(enumerate(match.save.history, 1))
        carded = {each.id for card in cards for group in card.groups for each in group.records}
        others = [each for each in game.world.entities if each.full_name not in carded and each.kind.name != "vehicle"]
        others = [each for each in others if not game.world.cast.is_place(each)]
        actors = {each.parameters[0].type.name for each in self.referee.rulebook.actions if each.parameters}
        return {
            "title": safe(game.name),
            "under": safe(match.under),
            "computer": list(match.save.computer),
            "turn": match.turn,
            "cards": list(map(self._card, cards)),
            "others": [
                {"id": each.full_name, "name": voice.heading(each), "figures": facts(voice, slots, each), "marks": []}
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
            "private_side": match.private_side and match.orders.side,
            "can_undo": bool(steps or match.save.pending),
            "can_redo": bool(match.undone) and (not match.question or match.can_take_up),
            "history": [
                {
                    "number": at,
                    "typed": safe(capitalized(voice.script(step.typed))),
                    "changes": [unstyle(it).strip() for it in change_lines(step, voice)],
                }
                for at, step in steps[-_STEPS_LISTED:]
            ],
        }

    def _card(self, card: Card) -> Json:
        """Where the words for a vehicle's state speak of a field, it has a mark only if that says the very same."""
        voice, record = self.voice, card.vehicle
        vehicle = voice.entities[record.id]
        side, state = voice.teller.side(vehicle), voice.teller.state(vehicle, self.match.session.slots)
        spoken = {each.name for each in voice.in_its_state(vehicle.kind)}
        record.marks = [it for it in record.marks if it.field not in spoken or f"{it.label} {it.value}" in state]
        marked = {words for it in record.marks for words in (it.label, f"{it.label} {it.value}")}
        for each in (record, *(each for group in card.groups for each in group.records)):
            entity = voice.entities[each.id]
            each.name = voice.teller.title(entity) if entity.vehicle in (None, vehicle) else voice.heading(entity)
            each.marks = [it for it in each.marks if not self._is_tie_to(vehicle, entity, it)]
        return {
            "vehicle": record,
            "groups": card.groups,
            "side": voice.teller.title(side) if side else "",
            "state": [safe(each) for each in state if each not in marked],
        }

    def _is_tie_to(self, vehicle: Entity, entity: Entity, mark: Mark) -> bool:
        """That someone belongs to the vehicle whose card it is goes without saying."""
        world, field = self.game.world, entity.kind.fields.get(mark.field)
        if not (field and mark.sort == "space" and field.type.present.form == "kind"):
            return False
        return world.at.get(world.read(self.match.session.slots, entity, field)) is vehicle

    def ending(self) -> Ending | None:
        """Of a fight that was played out in an earlier sitting."""
        history = self.match.save.history
        if self.match.question or not (history and history[-1].typed == OWN_STEPS and self.game.scenario.players):
            return None
        try:
            return ending(self.match.session, self.voice, self.match.save.computer)
        except CupolaError:
            return None

    def moves(self, name: str | None) -> Json:
        """One actor's, or with no name those that need no actor."""
        actor, question = self.referee.entities[name] if name else None, self.match.question
        if isinstance(question, Choice):
            forms = [(form, "") for each in _by_actor(question).get(actor, {}).values() for form in self._forms(each)]
        else:
            offers = self.referee.offers(actor) if actor else self._offers_with_no_actor()
            forms = [(self.prospects.of_offer(each), cost_in_words(each, self.voice)) for each in offers]
        refused = self.prospects.refused(actor, [form.routine for form, _ in forms])
        return {
            "permitted": [self._button(form, cost) for form, cost in forms],
            "refused": [
                {"name": self.voice.words.heading(each), "reasons": list(map(safe, why))} for each, why in refused
            ],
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
        if question is None:
            return None
        if not isinstance(question, Choice):
            picks, asked = (
                [safe(self.voice.script(each)) for each in question.purpose.choices],
                question_json(self.match),
            )
            text = safe(asked.pop("prompt"))
            return asked | {"text": text, "choices": picks}
        orders = self.match.orders
        groups = [
            {
                "actor": safe(orders.title(actor)) if actor else "",
                "buttons": [self._button(form, "") for calls in by_action.values() for form in self._forms(calls)],
            }
            for actor, by_action in _by_actor(question).items()
        ]
        plain = (at for at, each in enumerate(question.decision.options) if not isinstance(each, Call))
        return {
            "kind": "decision",
            "text": safe(orders.heading),
            "groups": groups,
            "options": [{"text": safe(orders.words[at]), "line": question.rows([at])[0].line} for at in plain],
        }

    def _forms(self, calls: list[Call]) -> list[Form]:
        """For one actor's options of one action. A few have a button each, unless they are places to go to."""
        is_few = len(calls) <= _MOST_BUTTONS and all(it.type.present != PLACE for it in calls[0].action.parameters)
        return list(map(self.prospects.of_options, [[each] for each in calls] if is_few else [calls]))

    def option_in_words(self, line: str) -> str:
        """With its chance. Empty unless it is one of a decision's options."""
        at = question.named_by(line) if isinstance(question := self.match.question, Choice) else None
        if at is None:
            return ""
        words, chance = self.match.orders.words[at], self.match.orders.chance(at)
        return f"{words} ({chance})" if chance else words

    def _button(self, form: Form, cost: str) -> Json:
        routine, voice, slots = form.routine, self.voice, self.match.session.slots
        call, question = form.call if routine.sort == "action" else None, self.match.question
        name = voice.teller.order(*call, slots) if call else voice.words.label(routine)
        if isinstance(question, Choice) and call and call in question.decision.options:
            name = self.match.orders.orders[question.decision.options.index(call)]
        return {
            "id": routine.name,
            "name": safe(capitalized(name)),
            "text": voice.words.help(routine) or (one_line(routine.rule.text) if routine.rule else ""),
            "cost": cost,
            "chance": safe(voice.first_rolls.of(call, slots)) if call else "",
            "settled": [] if call else list(map(safe, form.settled)),
            "blanks": form.blanks,
            "line": form.line,
        }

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
        return [{**self._button(self.prospects.of_event(each), ""), "is_main": is_main(each)} for each in events]


def _by_actor(choice: Choice) -> dict[Entity | None, dict[Routine, list[Call]]]:
    found: dict[Entity | None, dict[Routine, list[Call]]] = {}
    for call in (each for each in choice.decision.options if isinstance(each, Call)):
        has_actor = call.action.actor_kind and call.arguments[0] is not None
        actor = choice.world.at[call.arguments[0]] if has_actor else None
        found.setdefault(actor, {}).setdefault(call.action, []).append(call)
    return found
