"""The deck, as one sprite. A card is 100 by 140, and takes its suit's colour from `currentColor`."""

from courts import ARM, FIGURES, HAIR, HELD, INK
from suits import SUIT_PATHS
from tiles import COBALT, GLAZE, GOLD, motif

COURT_LETTERS = {"en": {"K": "K", "J": "J", "Q": "Q"}, "pt": {"K": "R", "J": "V", "Q": "D"}}

# Pen strokes in a box 14 by 21, so that an index looks the same whatever fonts a phone has.
_LETTERS = {
    "A": "M-.5 21L7 0L14.5 21M2.5 14.5H11.5",
    "K": "M1 0V21M13.5 0L1.5 12.5M6 8.5L14 21",
    "J": "M6 0H12V14.5C12 23 1 23 .5 16",
    "Q": "M7 0C-3 0-3 20.5 7 20.5C17 20.5 17 0 7 0M8 15L14.5 23",
    "R": "M1 21V0H7C15.5 0 15.5 11.5 7 11.5H1M7.5 11.5L14 21",
    "V": "M-.5 0L7 21L14.5 0",
    "D": "M.5 0V21H5C17.5 21 17.5 0 5 0Z",
    "7": "M.5 0H13.5Q6.5 10 5 21",
    "6": "M11.5.5C3-2 .5 6 .5 13C.5 24 13.5 23.5 13.5 14.5C13.5 6.5 2.5 6.5.7 13",
    "5": "M12.5 0H2.5L1.5 9.5C8 5.5 13.5 9 13.5 14.5C13.5 22 4 23 .5 18.5",
    "4": "M10.5 21V0L-.5 15H14.5",
    "3": "M1 2.5C5-2.5 13 0 12.5 5Q12 9.5 6 10C16 10 15 21 7 21Q2.5 21 .5 18",
    "2": "M1 4C2.5-2 13-1.5 13 5.5C13 11 4 15 1 21H13.5",
}
_CORNERS = [(38, 34), (62, 34), (38, 106), (62, 106)]
_SIDES = [(38, 70), (62, 70)]
_PIPS: dict[str, list[tuple[int, int]]] = {
    "2": [(50, 32), (50, 108)],
    "3": [(50, 32), (50, 70), (50, 108)],
    "4": _CORNERS,
    "5": [*_CORNERS, (50, 70)],
    "6": _CORNERS + _SIDES,
    "7": [*_CORNERS, *_SIDES, (50, 52)],
}
_HALF_TURN = "rotate(180 50 70)"


def _use(name: str, transform: str = "") -> str:
    return f'<use href="#{name}"' + (f' transform="{transform}"/>' if transform else "/>")


def _both_ways(name: str, half: str) -> str:
    return f'<g id="{name}">{half}</g>{_use(name, _HALF_TURN)}'


def _pips(rank: str, suit: str) -> str:
    size = 0.3 if rank in "23" else 0.22
    return "".join(_use(suit, f"translate({x} {y})scale({-size if y > 70 else size})") for x, y in _PIPS[rank])


def _court(rank: str, suit: str) -> str:
    figure = f'<use href="#figure-{rank}" fill="{HAIR[rank][suit]}"/>{HELD[rank][suit in "DS"]}{_use("arm")}'
    pen = f'stroke="{INK}" stroke-width=".7" stroke-linejoin="round" stroke-linecap="round"'
    half = f'<g transform="translate(53 33)" {pen}>{figure}</g>'
    return (
        _use("frame")
        + _both_ways(f"half-{rank}{suit}", half)
        + _use("belt")
        + _use(suit, "translate(50 70)scale(.085)")
    )


def _card(rank: str, suit: str, letter: str) -> str:
    if rank in FIGURES:
        middle = _court(rank, suit)
    elif rank == "A":
        middle = _use("wreath") + _use(suit, "translate(50 70)scale(.37)")
    else:
        middle = _pips(rank, suit)
    index = _use(f"letter-{letter}", "translate(7.5 9.5)") + _use(suit, "translate(14.5 45)scale(.185)")
    return f'<g id="card-{rank}{suit}">{_use("blank")}{middle}{_both_ways(f"index-{rank}{suit}", index)}</g>'


def _shared_parts() -> list[str]:
    pen = 'fill="none" stroke="currentColor" stroke-width="4.4" stroke-linecap="round" stroke-linejoin="round"'
    petals = "".join(_use("leaf", f"rotate({angle})") for angle in range(30, 360, 30))
    return [
        *(f'<path id="{suit}" d="{outline}" fill="currentColor"/>' for suit, outline in SUIT_PATHS.items()),
        *(f'<path id="letter-{letter}" d="{strokes}" {pen}/>' for letter, strokes in _LETTERS.items()),
        *(f'<g id="figure-{rank}">{figure}</g>' for rank, figure in FIGURES.items()),
        f'<g id="arm">{ARM}</g>',
        f'<rect id="blank" x=".4" y=".4" width="99.2" height="139.2" rx="8" fill="{GLAZE}"'
        ' stroke="#9aa3b5" stroke-width=".8"/>',
        '<path id="frame" d="M31 6H90Q94 6 94 10V77Q94 81 90 81H78Q73 81 73 86V130Q73 134 69 134H10Q6 134 6 130V63'
        'Q6 59 10 59H22Q27 59 27 54V10Q27 6 31 6Z" fill="#fbf0d2" stroke="#d9b04a" stroke-width=".8"/>',
        f'<g id="belt" stroke="{INK}" stroke-width=".7">'
        f'<rect x="19" y="67.8" width="62" height="4.4" rx="2" fill="{GOLD}"/>'
        f'<circle cx="50" cy="70" r="6.5" fill="{GLAZE}"/></g>',
        '<g id="wreath" transform="translate(50 70)scale(.92)" fill="none" stroke="#6f97da">'
        '<circle r="27.5" stroke="#d9b04a"/>'
        '<path id="leaf" d="M-7.7-28.7Q-5-33.5 0-35Q5-33.5 7.7-28.7M0-31.5v.5"'
        f' stroke-linecap="round" stroke-width="1.3"/>{petals}</g>',
    ]


def back() -> str:
    tiles = "".join(_use("tile", f"translate({x} {y})scale(.3333)") for x in (30, 70) for y in (30, 70, 110))
    border = f'<rect x="8" y="8" width="84" height="124" rx="3" fill="#e3edfc" stroke="{COBALT}" stroke-width="4.5"/>'
    tile = f'<defs><g id="tile">{motif(COBALT)}</g></defs>'
    return f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 140">{tile}{border}{tiles}</svg>\n'


def sprite(language: str) -> str:
    letters = COURT_LETTERS[language]
    cards = [_card(rank, suit, letters.get(rank, rank)) for suit in SUIT_PATHS for rank in "A7KJQ65432"]
    body = "\n".join([*_shared_parts(), *cards])
    return f'<svg xmlns="http://www.w3.org/2000/svg"><defs>\n{body}\n</defs></svg>\n'
