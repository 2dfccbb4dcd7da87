"""Where each deal stands now. A table stores only its cards, so this process keeps the position that they lead to."""

from typing import NamedTuple

from games.rules import Card, Deal


class Moment(NamedTuple):
    position: Deal
    held: tuple[tuple[Card, ...], ...]  # the cards that each seat still holds


_MOST_MOMENTS = 4096
_moments: dict[tuple[object, ...], Moment] = {}


def moment_after(dealer: int, hands: tuple[tuple[Card, ...], ...], turned: Card, played: tuple[Card, ...]) -> Moment:
    """The deal after these cards. It goes on from its latest known position, so a card costs one step of the rules.

    Only that position is kept: with every step cached, one miss would push out other tables', and cause more misses.
    """
    if moment := _moments.get((dealer, hands, turned, played)):
        return moment
    for known in range(len(played) - 1, -1, -1):
        if moment := _moments.pop((dealer, hands, turned, played[:known]), None):
            position = moment.position.play_all(played[known:])
            break
    else:
        position = Deal.from_hands(hands, dealer, turned).play_all(played)
    if len(_moments) >= _MOST_MOMENTS:
        _moments.clear()
    gone = set(played)
    held = tuple([tuple([card for card in hand if card not in gone]) for hand in position.hands])
    moment = _moments[dealer, hands, turned, played] = Moment(position, held)
    return moment
