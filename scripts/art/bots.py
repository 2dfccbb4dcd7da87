"""The four bots, drawn like the courts, side by side in the order of their seats: Amélia, Chico, Rosa and Zé."""

from courts import BLUE, FACE, GREEN, INK, LIPS, NECK, PALE_BLUE, RED, ball, beads, line, rod, shape
from tiles import GLAZE, GOLD

_SIZE = 44
_SHOULDERS = "M-22 26C-21 17-14 15-6 13H6C14 15 21 17 22 26Z"
_FACE = '<use href="#face"/>'
_WHITE_HAIR, _DARK_HAIR = "#e4e6ec", "#33293a"

_AMELIA = (
    shape(_SHOULDERS, GREEN)
    + beads("M-16 21Q-9 16-7 17M16 21Q9 16 7 17", GOLD, 1.8, 3.4)
    + ball(0, -15.5, 5, _WHITE_HAIR)
    + shape("M0-14C-13-14-13-3-11 4H11C13-3 13-14 0-14Z", _WHITE_HAIR)
    + NECK
    + _FACE
    + LIPS
    + shape("M0-10C-3-7-8-7-9.3-1C-13-9-7-14 0-14C7-14 13-9 9.3-1C8-7 3-7 0-10Z", _WHITE_HAIR)
    + f'<g stroke="#9a6a00" stroke-width=".9">{ball(-5, -1, 3.4, "none")}{ball(3.8, -1, 3.4, "none")}</g>'
    + beads("M-5.5 15Q0 22 5.5 15", GLAZE, 2, 2.2)
)
_CHICO = (
    shape(_SHOULDERS, GLAZE)
    + shape("M-16 16L-7 13L-2 26H-17ZM16 16L7 13L2 26H17Z", "#8a5a33")
    + NECK
    + shape("M-9-8Q-12.5-2-10 3H10Q12.5-2 9-8Z", "#8b8f9b")
    + _FACE
    + line("M-3 9Q-1 10 1.2 9", RED, 1.1)
    + shape("M-1 4.5C-4 3-5 6-9 5C-7 9.5-2.5 8.5-1 6.8C.5 8.5 5.5 9.5 7.5 5C3.5 6 2 3-1 4.5Z", _DARK_HAIR)
    + shape("M-11-8C-16-13-8-17.5 1-17.5C11-17.5 15-12 11-7Z", "#6d7891")
    + line("M-7-16L-9-10M-2-17L-3-11M3-17V-11M8-15.5V-10", PALE_BLUE, 0.5)
    + shape("M-14-6Q-3-14 11-7Q-2-8.5-14-6Z", "#4a5470")
)
_ROSA = (
    shape("M0-16C-16-16-14 2-17 15H17C14 2 16-16 0-16Z", RED)
    + beads("M-14 11C-12 0-14-14 0-14C14-14 12 0 14 11", GOLD, 1.5, 3.2)
    + shape(_SHOULDERS, GLAZE)
    + NECK
    + rod("M-7 14Q0 23 7 14", GOLD, 1.2)
    + _FACE
    + LIPS
    + shape("M0-8.5C-3-5.5-8-6-9.3 1C-12-7-8-11.5 0-11.5C8-11.5 12-7 9.3 1C8-6 3-5.5 0-8.5Z", _DARK_HAIR)
    + ball(-9.8, 6, 2.4, GOLD)
    + ball(9.8, 6, 2.4, GOLD)
)
_ZE = (
    shape(_SHOULDERS, BLUE)
    + line("M-17 18V26M-11 15V26M11 15V26M17 18V26M-19 20H19", PALE_BLUE, 1)
    + _FACE
    + shape("M-9.3-7V1Q-7 5.5-4 4.8H3Q7 5.5 9.3 0V-7H10.5C12 10 6 17-1 17C-8 17-12 10-10.5-7Z", "#a8622a")
    + shape("M-4 7.3Q-1 11.3 2.4 7.3Z", GLAZE)
    + shape("M-10-10C-11-21 9-22 15-13Q18-8 17-2Q12-5 10-10Z", GREEN)
    + ball(17, -1, 2.2, GREEN)
    + shape("M-11-11.5Q0-14.5 11-11.5V-6.5Q0-9.5-11-6.5Z", RED)
)


def portraits() -> str:
    grounds = {_AMELIA: "#ffe9b0", _CHICO: PALE_BLUE, _ROSA: "#d5efdc", _ZE: "#ffdfd2"}
    each = "".join(
        f'<svg x="{order * _SIZE}" width="{_SIZE}" viewBox="-22 -22 {_SIZE} {_SIZE}">'
        f'<path d="M-22-22H22V22H-22Z" fill="{ground}" stroke="none"/>{figure}</svg>'
        for order, (figure, ground) in enumerate(grounds.items())
    )
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {4 * _SIZE} {_SIZE}" stroke="{INK}" stroke-width=".7"'
        f' stroke-linecap="round" stroke-linejoin="round"><defs><g id="face">{FACE}</g></defs>{each}</svg>\n'
    )
