"""The bot position: eight lines that ask a bot for a card. docs/bots.md describes them."""

from collections.abc import Iterable, Iterator, Sequence

from games.rules import PACK, SEATS, Card, SeatView, Trick, next_seat, sort_hand, suit_of

LINES = 8
NOTHING = "X"


class PositionError(ValueError):
    """Text that is not a position."""


def write_position(view: SeatView) -> str:
    lines = (
        [view.seat],
        [len(view.hand), *view.hand],
        [view.dealer],
        [view.turned],
        _by_seat(view.trick),
        [view.trick.led or NOTHING],
        [len(view.tricks), *(word for trick in view.tricks for word in _by_seat(trick))],
        view.points,
    )
    return "".join(" ".join(map(str, line)) + "\n" for line in lines)


def _by_seat(trick: Trick) -> list[str]:
    cards = dict(trick.plays)
    return [str(trick.leader), *(cards.get(seat, NOTHING) for seat in SEATS)]


def read_positions(lines: Iterable[str]) -> Iterator[SeatView]:
    """Each position as soon as its last line has come. Its history need not be one that could have happened."""
    position: list[_Line] = []
    for number, text in enumerate(lines, start=1):
        if words := text.split():
            position.append(_Line(number, words))
        if len(position) == LINES:
            yield _view(position)
            position = []
    if position:
        raise position[-1].error(f"the input ends after {len(position)} of a position's {LINES} lines")


class _Line:
    def __init__(self, number: int, words: list[str]) -> None:
        self.number = number
        self.words = words

    def error(self, problem: str) -> PositionError:
        return PositionError(f"line {self.number}: {problem}")

    def expect(self, count: int, what: str) -> list[str]:
        if len(self.words) != count:
            raise self.error(f"expected {what}")
        return self.words

    def whole(self, word: str, most: int, what: str) -> int:
        if not (word.isascii() and word.isdigit() and len(word) <= 3 and int(word) <= most):
            raise self.error(f"{what} is 0 to {most}, not {word[:20]!r}")
        return int(word)

    def seat(self, word: str) -> int:
        return self.whole(word, 3, "a seat")

    def card(self, word: str) -> Card:
        if word not in PACK:
            raise self.error(f"{word[:20]!r} is not a card")
        return word

    def trick(self, words: Sequence[str], trump: str) -> Trick:
        leader = self.seat(words[0])
        in_order = [words[1 + next_seat(leader, place)] for place in range(4)]
        count = 4 - in_order.count(NOTHING)
        if NOTHING in in_order[:count]:
            raise self.error("the cards of a trick run on from its leader without a gap")
        return Trick(leader, tuple(map(self.card, in_order[:count])), trump)


def _view(lines: list[_Line]) -> SeatView:
    seat_line, hand_line, dealer_line, turned_line, trick_line, led_line, tricks_line, points_line = lines
    seat = seat_line.seat(*seat_line.expect(1, "the seat to play"))
    hand = _hand(hand_line)
    dealer = dealer_line.seat(*dealer_line.expect(1, "the seat that holds the turned card"))
    turned = turned_line.card(*turned_line.expect(1, "the turned card"))
    trick = trick_line.trick(trick_line.expect(5, "a leader and four cards or X"), suit_of(turned))
    if not trick.cards:
        trick = trick._replace(leader=seat)
    if trick.is_complete or trick.turn != seat:
        raise trick_line.error(f"it is not the turn of seat {seat} in this trick")
    if led_line.words != [trick.led or NOTHING]:
        raise led_line.error(f"expected {trick.led or NOTHING} as the suit led")
    tricks = _tricks(tricks_line, trick.trump)
    for word in points_line.expect(2, "the card points of the two pairs"):
        points_line.whole(word, 120, "a pair's card points")
    return SeatView(seat, hand, dealer, turned, tricks, trick)


def _hand(line: _Line) -> tuple[Card, ...]:
    count = line.whole(line.words[0], 10, "the number of cards")
    hand = [line.card(word) for word in line.expect(1 + count, f"{count} cards")[1:]]
    if not hand or len(set(hand)) < count:
        raise line.error("a hand is one or more different cards")
    return sort_hand(hand)


def _tricks(line: _Line, trump: str) -> tuple[Trick, ...]:
    count = line.whole(line.words[0], 9, "the number of tricks")
    words = line.expect(1 + 5 * count, f"{count} tricks, each a leader and four cards")
    tricks = tuple(line.trick(words[start : start + 5], trump) for start in range(1, len(words), 5))
    if not all(trick.is_complete for trick in tricks):
        raise line.error("a finished trick has four cards")
    return tricks
