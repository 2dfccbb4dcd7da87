"""The azulejo: the four suits grown into a flower. It makes the friezes, the card back and the logo."""

from suits import SUIT_PATHS

COBALT = "#17459b"
GLAZE = "#fffdf6"
GOLD = "#f8c23a"


def _four_ways(name: str, quarter: str) -> str:
    turns = "".join(f'<use href="#{name}" transform="rotate({angle})"/>' for angle in (90, 180, 270))
    return f'<g id="{name}">{quarter}</g>{turns}'


def _sign(suit: str, transform: str, paint: str = "") -> str:
    return f'<path d="{SUIT_PATHS[suit]}" transform="{transform}"{paint}/>'


def motif(ink: str) -> str:
    """One tile in one ink, from -60 to 60 both ways. Its corners meet their neighbours' in a second flower."""
    line = f' fill="none" stroke="{ink}"'
    quarter = (
        '<path d="M0-57C8-44 29-46 30-30C46-29 44-8 57 0H0Z" opacity=".16"/>'
        f'<path d="M0-57C8-44 29-46 30-30C46-29 44-8 57 0"{line} stroke-width="2.6"/>'
        + _sign("S", "translate(0-24)scale(.27 .33)")
        + _sign("D", "rotate(45)translate(0-27)scale(.13 .18)", ' opacity=".6"')
        + '<path d="M60-60H38A22 22 0 0 0 60-38Z" opacity=".9"/>'
        + f'<path d="M32-60A28 28 0 0 0 60-32"{line} stroke-width="2" opacity=".6"/>'
        + '<circle cx="21" cy="-53" r="3" opacity=".6"/><circle cx="53" cy="-21" r="3" opacity=".6"/>'
    )
    return f'<g fill="{ink}">{_four_ways("petal", quarter)}<circle r="4.5"/></g>'


def tile() -> str:
    grout = '<path d="M-60-60H60V60H-60Z" fill="none" stroke="#000" opacity=".25"/>'
    return _picture(motif("#000") + grout)


def logo(*, bleed: bool = False) -> str:
    """With `bleed`, the blue runs to the edge and the flower keeps clear of it, for a phone to crop."""
    flower = _four_ways(
        "petal",
        _sign("S", "translate(0-29)scale(.38 .42)", f' fill="{GLAZE}"')
        + _sign("D", "rotate(45)translate(0-43)scale(.19 .24)", f' fill="{GOLD}"'),
    )
    ground = f'<rect x="-60" y="-60" width="120" height="120" rx="{0 if bleed else 22}" fill="#1d55bd"/>'
    return _picture(f'{ground}<g transform="scale({0.8 if bleed else 1})">{flower}<circle r="7" fill="{GOLD}"/></g>')


def _picture(body: str) -> str:
    return f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="-60 -60 120 120" width="120" height="120">{body}</svg>\n'
