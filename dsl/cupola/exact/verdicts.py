"""Finds that a game never ends, as its players play it."""

from collections.abc import Callable

from cupola.diagnostics import Diagnostic, Span
from cupola.exact.attempt import Grown
from cupola.graph.frames import SLACK, Found, Stop
from cupola.graph.markov import trapped
from cupola.graph.routes import Routes
from cupola.graph.tree import Position
from cupola.runtime.failure import Failure


class StandOff(Found):
    """Best play goes on for ever, though it need not."""


def never_ends(span: Span | None, is_by_choice: bool = False) -> Failure:
    if is_by_choice:
        summary = "from here best play never ends, since neither side gains by ending it"
        fix = "give the game a turn limit, such as `repeat 10:`"
    else:
        summary, fix = "from here the game never ends, whatever is rolled", "give the loop a way to stop"
    return Failure([Diagnostic("never-ends", span, summary, fix)])


def is_endless(end: Position) -> bool:
    return type(end.result) is Stop and end.result is not SLACK


def require_an_end(grown: Grown, span: Span | None, is_known: Callable[[Position], bool] = lambda _: True) -> None:
    """Nothing is concluded from what follows a position that is not known well enough."""
    tree = grown.tree
    if not (tree.loops or any(map(is_endless, tree.ends.values()))):
        return
    routes = Routes(grown.first, is_known)
    ends = (each for each in routes.reached if not (each.total or is_endless(each)) or not is_known(each))
    if stuck := trapped(routes.reached, ends):
        choices = [each for each in stuck if each.options and each.loop]
        sites = (each.place.request[0] for each in reversed(stuck))
        spans = [*(each.result.span for each in stuck if each.result), *(it.span for it in sites if it.may_recur)]
        path = tree.path_along(routes.to((choices or stuck)[0])) if grown.is_whole else None
        if choices:
            raise StandOff(never_ends(choices[0].place.request[0].span, is_by_choice=True), path)
        raise Found(never_ends(next(filter(None, spans), span)), path)
