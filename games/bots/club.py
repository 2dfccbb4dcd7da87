"""The network's first thought."""

import numpy as np

from games.rules import Card, SeatView

from .batch import History
from .bits import CARDS
from .manners import mannerly
from .network import network, softmax
from .options import Options
from .reading import Reading


def choose(view: SeatView) -> Card:
    return next(iter(preferences(view, History.of(view))))


def preferences(view: SeatView, history: History) -> dict[Card, float]:
    """The cards worth a thought, best first, with the policy's chance of playing each."""
    hand, now = history.hand[None], history.now()
    options = Options(hand, now)
    chances = softmax(network().logits(hand, now, options.open))[0]
    offered = np.flatnonzero(options.open[0])
    cards = [CARDS[view.trump][card] for card in options.cards(offered, np.zeros_like(offered))]
    liked = mannerly(Reading(view), dict(zip(cards, chances[offered].tolist(), strict=True)))
    return dict(sorted(liked.items(), key=lambda item: -item[1]))
