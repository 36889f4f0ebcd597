"""The story accounts for a result that an `instead` gives and modifiers then change."""

import pytest

import cupola


def story(sort, instead, *modifiers):
    clauses = [f"event damage() -> {sort}: return 1", f"instead of damage(): return {instead}", *modifiers]
    rules = "".join(f"  r{at}: {{script: '{each}'}}\n" for at, each in enumerate(clauses))
    text = f"game: G\nrules:\n{rules}steps: let n = damage()"
    game = cupola.Project(cupola.MemoryStore({"g.yaml": text})).game("g.yaml")
    return cupola.explain(game, cupola.run(game, dice=[2] if "roll" in instead else []).trace)


@pytest.mark.parametrize(
    ("sort", "instead", "modifiers", "result", "told"),
    [
        ("int", "4", ["modify damage() by 1"], "5", "instead, it is 4  [r1]"),
        ("int", "4", ["modify damage() by 3", "modify damage() by -1"], "6", "instead, it is 4  [r1]"),
        ("int", "4", ["modify damage() by 3 as luck", "modify damage() by 1 as luck"], "7", "instead, it is 4  [r1]"),
        ("int", "roll d6 * 10", ["modify damage() by 1"], "21", "instead, it is 20: d6 rolls 2  [r1]"),
        ("int", "usual() * 3", ["modify damage() by 1"], "4", "instead, it is 3  [r1]"),
        ("number", "1/2", ["modify damage() by 3/2"], "2", "instead, it is 1/2  [r1]"),
        ("dice", "2d6", ["modify damage() by 1"], "2d6 + 1", "instead, it is 2d6  [r1]"),
        ("int", "4", ["modify damage() by 1 when false"], "4", "decided instead by  [r1]"),
    ],
)
def test_what_an_instead_gave_is_told_before_the_modifiers(sort, instead, modifiers, result, told):
    call, hook, *_ = story(sort, instead, *modifiers).splitlines()
    assert f"damage() = {result} " in call and hook.strip() == told
