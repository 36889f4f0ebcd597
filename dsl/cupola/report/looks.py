"""How terrain and sides look, on a page and in a terminal. No two of them differ by colour alone."""

from collections.abc import Iterator
from itertools import cycle
from string import ascii_letters

from msgspec import Struct

from cupola.sheet.picture import Feature, Picture


class Look(Struct, frozen=True):
    colour: str
    symbol: str  # one character
    glyph: str = ""  # an SVG path from the middle of a cell, in relative steps; without one, the symbol is drawn
    ink: str | None = None  # in a terminal


class Ground(Struct):
    """How a mix of features is drawn: one of them fills the cell, and the rest are marks in it."""

    look: Look
    marks: str
    height: float  # from 0 to 1


class KeyEntry(Struct):
    name: str
    look: Look | None  # None for a mark
    mark: str = ""


PLAIN = Look("#d5dcb4", ".")
_TREES = "m-9 5l4-9l4 9zm4 0v3m5-5l4-9l4 9zm4 0v3"
_WAVES = "m-9-2q2.2-3 4.5 0t4.5 0t4.5 0t4.5 0m-18 6q2.2-3 4.5 0t4.5 0t4.5 0t4.5 0"
_TUFTS = "m-9 5h18m-9 0v-9m-3 9l-3-7m9 7l3-7"
_HOUSE = "m-6 6v-7l6-6l6 6v7z"
_BUSH = "m-9 4a3 3 0 1 1 4-5a4 5 0 1 1 9 0a3 3 0 1 1 4 5z"
_STONES = "m-9 6l2-5h4l2 5zm9-1l2-4h4l2 4zm-4-7l2-4h4l1 4z"
# Where a name has several of these words, the last counts, as in `forest_road`.
_BY_WORDS = {
    "open clear plain grass grassland meadow ground flat steppe": Look(PLAIN.colour, ",", "m-4 3l-1-4m5 4v-5m4 5l1-4"),
    "wood woods forest tree jungle orchard grove copse": Look("#3f9b4b", "w", _TREES, "green"),
    "water river stream lake sea pond canal ocean creek": Look("#4ba3e3", "~", _WAVES, "blue"),
    "ford shallows": Look("#9bd3ee", "f", "m-9 0h3m2 0h3m2 0h3m2 0h3", "cyan"),
    "road street highway track lane path trail asphalt tarmac": Look("#b5ab9a", "=", "m-10-3h20m-20 6h20"),
    "bridge": Look("#9a8468", "H", "m-10-7l3 3h14l3-3m-20 14l3-3h14l3 3"),
    "hill ridge slope crest mountain high height": Look("#cf9440", "^", "m-10 5q6-16 12 0m-2-5q5-8 10 5", "yellow"),
    "house building town village city urban farm factory church": Look("#d4685a", "#", _HOUSE, "red"),
    "marsh swamp bog mud fen": Look("#5fae9f", '"', _TUFTS, "cyan"),
    "brush scrub bush hedge hedgerow bocage": Look("#93bd4a", ";", _BUSH, "green"),
    "field crop grain wheat corn": Look("#e6cd4a", "/", "m-8 5l4-10m2 10l4-10m2 10l4-10", "yellow"),
    "sand desert beach dune": Look("#eed49a", ":", "m-7 3h1m5-6h1m5 6h1m-7 2h1m6-8h1m-14 0h1", "yellow"),
    "rough rubble rock rocky ruin debris crater broken wreckage": Look("#93867c", "%", _STONES),
    "wall barrier fence cliff impassable bunker": Look("#62666e", "X", "m-9-4h18v8h-18zm0 4h18m-12-4v4m6 0v4"),
    "snow ice": Look("#d8ecf5", "s", "m0-6v12m-5-9l10 6m0-6l-10 6", "cyan"),
    "smoke fog mist": Look("#a9adb8", "@", "m-3 7q-5-4 0-7t0-7m7 14q-5-4 0-7t0-7"),
    "fire flame blaze burning lava": Look("#f2702a", "&", "m0-7q9 9 3 14h-6q-5-4-1-9l2 3z", "red"),
}  # fmt: skip
_KNOWN = {word: look for words, look in _BY_WORDS.items() for word in words.split()}
_OTHER_COLOURS = "#b57edc #2fb8b0 #e884b6 #7a86e0 #b0a020 #e0875a #6d9a8a #a0526d".split()
HUES = {"blue": "blue", "red": "red", "green": "green", "purple": "magenta", "yellow": "yellow", "grey": None}  # inks
_HEIGHTS = {"level", "height", "elevation", "altitude"}
_SPARE_SYMBOLS = ascii_letters + "".join(map(chr, range(0xE0, 0xF7)))


def grounds_and_key(picture: Picture) -> tuple[list[Ground], list[KeyEntry]]:
    """A ground for each of the picture's terrains, and a key to those that are to be seen."""
    features = [each for terrain in picture.terrains for each in terrain]
    looks = _looks(features)
    numbers = list(dict.fromkeys(each.name for each in features if each.figure))
    heights = sorted({_height(each) for each in picture.terrains})
    used = {cell.terrain for cell in picture.cells}
    grounds, fills, marks = list[Ground](), dict[str, Look](), dict[str, str]()
    for at, terrain in enumerate(picture.terrains):
        named = [each for each in terrain if not each.figure]
        main = next((each for each in named if not each.is_default), named[0] if named else None)
        own = {
            each.name: each.figure if numbers[:1] == [each.name] else looks[each.name].symbol + each.figure
            for each in terrain
            if each is not main and not each.is_default
        }
        look = looks[main.name] if main else PLAIN
        grounds.append(Ground(look, "".join(own.values()), heights.index(_height(terrain)) / max(len(heights) - 1, 1)))
        if at in used:
            fills |= {main.name: look} if main else {}
            marks = own | marks
    key = [KeyEntry(name, look) for name, look in fills.items()]
    return grounds, key + [KeyEntry(_with_figure(name, mark, numbers), None, mark) for name, mark in marks.items()]


def side_hues(picture: Picture) -> list[str]:
    """A side that is named for a colour, or whose counters all are, has that one."""

    def named(name: str) -> str | None:
        words = (word.rstrip("s0123456789").replace("gray", "grey") for word in name.lower().split())
        return next((each for each in words if each in HUES), None)

    wished: list[str | None] = []
    for side, name in enumerate(picture.sides):
        own = {named(each.name) for each in picture.counters if each.side == side and each.is_vehicle}
        hue = named(name) or (own.pop() if len(own) == 1 else None)
        wished.append(None if hue in wished else hue)
    spare = cycle([each for each in HUES if each not in wished] or HUES)
    return [each or next(spare) for each in wished]


def _with_figure(name: str, mark: str, numbers: list[str]) -> str:
    """A number's entry in the key is one example, such as "level 2"."""
    return f"{name} {mark if name == numbers[0] else mark[1:]}, and so on" if name in numbers else name


def _height(terrain: list[Feature]) -> int:
    figures = (each.figure for each in terrain if each.name in _HEIGHTS)
    return next((int(each) for each in figures if each.removeprefix("-").isdecimal()), 0)


def _looks(features: list[Feature]) -> dict[str, Look]:
    """The first of a family, such as light woods and heavy woods, has its look. The rest have a shade and a letter."""
    looks: dict[str, Look] = {}
    colours, families = cycle(_OTHER_COLOURS), dict[Look, int]()
    for each in sorted(features, key=lambda each: (not each.is_default, bool(each.figure))):
        if each.name in looks:
            continue
        taken = {look.symbol for look in looks.values()}
        letter = next((symbol for symbol in _symbols(each.name) if symbol not in taken), "?")
        known = None if each.figure else _known(each.name)
        earlier = families.get(known, 0) if known else 0
        if each.is_default:
            looks[each.name] = Look(known.colour if known else PLAIN.colour, PLAIN.symbol)
        elif known and not earlier:
            looks[each.name] = Look(
                known.colour, letter if known.symbol in taken else known.symbol, known.glyph, known.ink
            )
        elif known:
            looks[each.name] = Look(_darker(known.colour, earlier), letter, ink=known.ink)
        else:
            looks[each.name] = Look(next(colours), letter, ink="magenta")
        families |= {known: earlier + 1} if known else {}
    return looks


def _known(name: str) -> Look | None:
    forms = (
        form for word in name.lower().split()[::-1] for form in (word, word.removesuffix("s"), word.removesuffix("es"))
    )
    return next((_KNOWN[each] for each in forms if each in _KNOWN), None)


def _symbols(name: str) -> Iterator[str]:
    for each in name.lower() + _SPARE_SYMBOLS:
        yield from (each, each.upper()) if each in _SPARE_SYMBOLS else ()


def _darker(colour: str, times: int) -> str:
    return "#" + "".join(f"{round(part * 0.72**times):02x}" for part in bytes.fromhex(colour[1:]))
