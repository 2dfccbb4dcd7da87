"""The court figures. Each is drawn from the waist up with the face at the origin, and dressed in its suit's colour.

Hair takes the fill of whatever uses the figure, so that the four kings differ.
"""

from suits import SUIT_PATHS
from tiles import GLAZE, GOLD

INK = "#1b2547"
SKIN = "#fbdcbc"
ROBE = "currentColor"
BLUE = "#3470d4"
PALE_BLUE = "#cfe0fa"
RED = "#d3263a"
GREEN = "#2f8f4e"


def shape(outline: str, fill: str | None = None) -> str:
    return f'<path d="{outline}"' + (f' fill="{fill}"/>' if fill else "/>")


def line(course: str, colour: str = INK, width: float = 0.7) -> str:
    return f'<path d="{course}" fill="none" stroke="{colour}" stroke-width="{width}"/>'


def beads(course: str, colour: str, size: float, gap: float) -> str:
    return line(course, colour, size).replace("/>", f' stroke-dasharray="0 {gap}"/>')


def ball(x: float, y: float, radius: float, fill: str) -> str:
    return f'<circle cx="{x}" cy="{y}" r="{radius}" fill="{fill}"/>'


def rod(course: str, colour: str, width: float) -> str:
    return line(course, INK, width + 1.2) + line(course, colour, width)


NECK = shape("M-4.5 7V15Q0 20 4.5 15V7Z", SKIN)
FACE = (
    shape("M-9-8C-10 2-8 8-3 11Q-.5 12.4 2 11.3C7 9 9.5 2 9-8Z", SKIN)
    + '<path d="M-6.5 3.4h.1M5 3.4h.1" stroke="#f4a99a" stroke-width="3.6"/>'
    + line("M-7.3-3.8Q-5-5.4-2.5-3.9M1.3-3.9Q4-5.5 6.7-3.6M-1.3-2.5L-2.6 3Q-1.4 4 .3 3.3")
    + shape("M-7-1Q-4.9-3-2.9-1Q-4.9.4-7-1ZM1.6-1Q3.9-3 6.1-1Q3.9.4 1.6-1Z", "#fff").replace(
        "/>", ' stroke-width=".5"/>'
    )
    + line("M-5.2-1.2h.1M3.4-1.2h.1", INK, 1.9)
)
LIPS = f'<path d="M-3.6 6.4Q-2 5.3-1 6Q0 5.3 2 6.3Q-.8 9.3-3.6 6.4Z" fill="{RED}" stroke="none"/>'
_HAND = shape("M23 20Q28 17.5 30.5 20V25.5Q27 28 23 26Q21 23 23 20Z", SKIN) + line(
    "M26.5 21.7H30.3M26.5 23.8H30.3", INK, 0.5
)
_SLEEVE = shape("M9 37Q12 27 21 23L25 29Q27 33 27 37Z", BLUE) + rod("M20.5 23.5L24.5 29.5", GOLD, 2)
_SHOULDERS = "M-33 37C-32 22-22 16-7 13H7C20 15 26 22 27 37Z"

KING = (
    shape(_SHOULDERS, ROBE)
    + beads("M-28.5 35Q-27 25-20 21", GOLD, 2.2, 4.4)
    + shape("M-9 16H8L6 37H-9Z", BLUE)
    + rod("M-9 21Q-1 34 7 21", GOLD, 1.3)
    + shape("M-1 27.5L2.5 31.5L-1 35.5L-4.5 31.5Z", GOLD)
    + shape(
        "M-7 11C-14 12-20 15-22 18Q-15 25-16 37H-8Q-6 24-7 11ZM7 11C13 12 18 14 20 18Q13 25 14 37H6Q5 24 7 11Z", GLAZE
    )
    + line("M-16 17v2M-10.5 20v2M-12.5 26v2M-12 32v2M14.5 17v2M9.5 20v2M10.5 26v2", INK, 1.3)
    + shape("M-9-9C-14-5-12 1-14 5C-17 12-9 14-7 10H7C10 15 18 12 14.5 5C12 1 14-5 9-9Z")
    + line("M-11-2Q-10.5 4-12 8M11.5-2Q11 4 12.5 8", INK, 0.5)
    + FACE
    + shape("M-9 2Q-7 6-4 6H3Q7 6 9 1C10 12 5 19-1 23C-7 19-10 12-9 2Z")
    + line("M-5 11Q-5 15-3 18M-1 12V19M3.5 11Q3.5 15 1.5 18", INK, 0.5)
    + line("M-2.7 8.2Q-1 9.2.8 8.2", RED, 1.3)
    + shape("M-1 4.5C-4 3.5-5 7-8.5 6.5C-6 9.5-2.5 8-1 6.3C.5 8 4.5 9.5 7 6.5C3.5 7 2 3.5-1 4.5Z")
    + shape("M-10-11C-12-24 12-24 10-11Z", ROBE)
    + shape("M-10-10L-14-21L-8.5-15.5L-6.5-22L-3.2-15.5L0-23L3.2-15.5L6.5-22L8.5-15.5L14-21L10-10Z", GOLD)
    + shape("M-10.5-11.5Q0-13.5 10.5-11.5V-7Q0-9-10.5-7Z", GOLD)
    + beads("M-7.5-9.7Q0-10.8 7.6-9.7", RED, 2.2, 5)
    + "".join(ball(x, y, 1.3, GLAZE) for x, y in ((-14, -21), (0, -23), (14, -21)))
)

QUEEN = (
    shape("M-8-13C-17-8-15 8-23 21H22C15 8 17-8 8-13Z", PALE_BLUE)
    + beads("M-12-5C-14 2-14.5 9-18 16M12-5C14 2 14 9 17.5 16", BLUE, 1.1, 2.6)
    + shape("M0-14C-14-14-12 0-12 6C-13 12-10 16-5 16H5C10 16 13 12 12 6C12 0 14-14 0-14Z")
    + shape("M-33 37C-31 24-22 18-8 15H8C20 18 26 24 27 37Z", ROBE)
    + shape("M-33 37C-32 26-27 20-19 18Q-15 28-18 37Z", BLUE)
    + line("M-28.5 36Q-28 27-23.5 21.5M-23 36Q-21.5 28-21.5 24", PALE_BLUE, 1.2)
    + shape("M-4 7V13Q-6 15.5-12 16.5Q-11 28 0 29Q11 28 12 16.5Q6 15.5 4 13V7Z", SKIN)
    + rod("M-13 17Q-12 29 0 30Q12 29 13 17", GLAZE, 2.4)
    + beads("M-13 17Q-12 29 0 30Q12 29 13 17", BLUE, 1.1, 2.6)
    + beads("M-14 30Q-8 35 0 35Q6 35 10 32", GOLD, 1.9, 3.7)
    + beads("M-5.5 14.5Q0 23 5.5 14.5", "#c98a00", 1.6, 1.7)
    + f'<path d="{SUIT_PATHS["H"]}" transform="translate(0 23)scale(.075)" fill="{GOLD}" stroke-width="7"/>'
    + f'<g transform="scale(.93 1)">{FACE}{LIPS}</g>'
    + shape("M0-9.5C-3-6-8-7-9 1C-13-8-8-14 0-14C8-14 13-8 9 1C8-7 3-6 0-9.5Z")
    + ball(-9.3, 5.5, 1.9, GOLD)
    + ball(9.3, 5.5, 1.9, GOLD)
    + shape("M-8.5-11L-11-19Q-7-16-5.5-15Q-2-17 0-21.5Q2-17 5.5-15Q7-16 11-19L8.5-11Q0-14-8.5-11Z", GOLD)
    + beads("M0-15.3h.1", RED, 2.6, 5)
    + "".join(ball(x, y, 1.4, GLAZE) for x, y in ((-11, -19.5), (0, -22), (11, -19.5)))
)

JACK = (
    shape(_SHOULDERS, BLUE)
    + line("M-29 36Q-28 26-22 20M-23.5 36Q-23 27-19 21M21 21Q24 26 24.5 31", GOLD, 2)
    + shape("M-17 15.5L-6 13H6L16 15.5Q12 26 14 37H-17Q-14 26-17 15.5Z", ROBE)
    + beads("M-1 23V36", GOLD, 2.3, 4)
    + rod("M-17 16Q-14 26-17 36M16 16Q12 26 14 36", GOLD, 1.5)
    + shape("M-9-9C-13-4-13 3-12.5 7Q-10 10.5-6 8H6Q11 11 13.5 7C14 2 13-4 9-9Z")
    + NECK
    + shape("M-5 11.5L-11.5 15L-7 22.5L-.5 16.5L6 22.5L11 15L5 11.5L-.5 16Z", GLAZE)
    + FACE
    + line("M-3.5 6.5Q-1 8.3 2 6.3", RED, 1.1)
    + shape("M-10-9H10V-2Q7-4 6-7Q-2-4.5-7.5-6.5L-10-2Z")
    + shape("M5-14C5-25-10-26-21-19Q-16-19.5-14-17.5Q-6-19 0-13Z", GLAZE)
    + shape("M-11-8C-21-10-15-17-4-18.5C8-22 21-16 16-10.5Q14-8 11-7.5Z", ROBE)
    + shape("M-11-10.5Q0-13 11.5-10V-6.5Q0-9.5-11-7Z", GOLD)
    + shape("M-7-11C-15-12-19-17-21-23C-12-23-7-18-7-11Z", GLAZE)
    + line("M-7-11Q-12-18-18-21", BLUE)
    + ball(-7, -10.5, 2, BLUE)
)

_SWORD = (
    shape("M24.5 14V-16L27-22.5L29.5-16V14Z", PALE_BLUE)
    + line("M27-15V13", INK, 0.5)
    + rod("M27 16V29M21 13.5Q27 17 33 13.5", GOLD, 2)
)
_ARMILLARY_SPHERE = (
    rod("M27-20V30", GOLD, 1.6)
    + ball(27, -10, 7, GOLD)
    + line("M20-10H34M21.5-14H32.5M21.5-6H32.5M27-17C22-13 22-7 27-3C32-7 32-13 27-17", INK, 0.55)
    + rod("M20.5-7L33.5-13", RED, 1.4)
)
_CARNATION = (
    rod("M26.5 28Q28 14 27-3", GREEN, 1)
    + shape("M27.5 14Q28 6 35 4Q34 11 27.5 14ZM27.3 9Q21 7 20 1Q26 3 27.3 9Z", GREEN)
    + shape("M27-3L19.5-8L21.5-9L20-12.5L23-12L23-16L25.5-14L27-17.5L28.5-14L31-16L31-12L34-12.5L32.5-9L34.5-8Z", RED)
    + line("M27-5L24-11M27-5V-13M27-5L30-11", "#ffb3b3", 0.6)
    + shape("M24.5-5H29.5L27 1Z", GREEN)
)
_FAN = (
    shape("M26.5 21L15 3Q26.5-7 37 3Z", GOLD)
    + shape("M15 3Q26.5-7 37 3L33.5 9Q26.5 3 19 9Z", ROBE)
    + line("M26.5 21L20.5-.5M26.5 21V-2M26.5 21L32-.5", GLAZE, 0.6)
)
_HALBERD = (
    rod("M27-12V34", "#b9772e", 1.5)
    + shape("M27-24L29.5-16L28-12H26L24.5-16ZM28-9Q32-9 34-13Q39-5 34 3Q32-2 28-2ZM26-8L20-5.5L26-3Z", PALE_BLUE)
    + shape("M25 2H29L30.5 9H23.5Z", RED)
)
_PENNANT = (
    rod("M27-20V34", "#b9772e", 1.5)
    + shape("M20-17H35V6L27.5 1L20 6Z", GLAZE)
    + line("M27.5-13V-3M23-8H32M25.8-13.3H29.2M25.8-2.7H29.2M22.7-9.7V-6.3M32.3-9.7V-6.3", RED, 1.6)
    + rod("M19-17H36", GOLD, 1.2)
    + ball(27, -21.5, 1.8, GOLD)
)

FIGURES = {"K": KING, "Q": QUEEN, "J": JACK}
ARM = _SLEEVE + _HAND
HELD = {"K": (_ARMILLARY_SPHERE, _SWORD), "Q": (_CARNATION, _FAN), "J": (_PENNANT, _HALBERD)}
HAIR = {
    "K": {"H": "#f1ede4", "D": "#c07a35", "S": "#c9cdd6", "C": "#8a5a33"},
    "Q": {"H": "#6b3a1e", "D": "#e0a23c", "S": "#33293a", "C": "#a8481f"},
    "J": {"H": "#e0a23c", "D": "#6b3a1e", "S": "#a8622a", "C": "#4a3226"},
}
