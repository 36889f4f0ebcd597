"""What may not stand in a `secretly` block. Where it is in something that the block calls, only a play can tell."""

from cupola.check import typed
from cupola.diagnostics import Diagnostic, Span


def roll_in_secret(span: Span | None) -> Diagnostic:
    fix = (
        "roll before the block or after it; an action taken in it should only record an order, to be carried out later"
    )
    return Diagnostic("broken-secret", span, "nothing may be rolled in a `secretly` block", fix)


def secret_in_secret(span: Span | None) -> Diagnostic:
    fix = "remove this `secretly`, since the block around it keeps these decisions secret already"
    return Diagnostic("broken-secret", span, "one `secretly` block cannot be inside another", fix)


def misplaced_in(body: typed.Block) -> list[Diagnostic]:
    """What is in a block within this one has been reported."""
    nodes = list(typed.walk(body))
    inner = [each for each in nodes if isinstance(each, typed.Secretly)]
    reported = set(typed.walk(*(each.body for each in inner)))
    found = [secret_in_secret(each.span) for each in inner if each not in reported]
    return found + [roll_in_secret(it.span) for it in nodes if isinstance(it, typed.Chance) and it not in reported]
