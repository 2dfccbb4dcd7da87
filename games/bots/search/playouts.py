"""Finish deals with a network at every seat."""

import math
import time

import numpy as np

from games.bots.network.batch import Batch, History
from games.bots.network.bits import Ints
from games.bots.network.options import Options
from games.bots.network.policy import Network, Style


def try_cards(
    network: Network, history: History, deals: Ints, cards: Ints, styles: Ints | None = None, deadline: float = math.inf
) -> tuple[Ints, Ints]:
    """The card points and tricks that the seat's pair ends with, as (card, deal), for each card in each deal.

    `styles` is each seat's `Style`, as (deal, seat). Without it, all four are experts.
    """
    batch = Batch(np.tile(deals, (len(cards), 1, 1)), history.now(len(cards) * len(deals)))
    styles = np.tile(np.full((len(deals), 4), Style.EXPERT) if styles is None else styles, (len(cards), 1))
    pair = batch.public.turn[0] % 2
    batch.play(cards.repeat(len(deals)))
    while batch.count < 40:
        check(deadline)
        batch.play(next_cards(network, batch, styles))
    return batch.public.points[:, pair].reshape(len(cards), -1), batch.public.tricks[:, pair].reshape(len(cards), -1)


def next_cards(
    network: Network, batch: Batch, styles: Ints, random: np.random.Generator | None = None, temperature: float = 1.0
) -> Ints:
    """The network's best card in each deal or, given `random`, a card drawn from its chances."""
    hand = batch.hand
    options = Options(hand, batch.public)
    chosen = options.open.argmax(axis=1)
    rows = np.flatnonzero(options.open.sum(axis=1) > 1)
    if len(rows):
        public = batch.public.take(rows)
        logits = network.logits(hand[rows], public, options.open[rows])[np.arange(len(rows)), styles[rows, public.turn]]
        if random is not None:
            logits += temperature * random.gumbel(size=logits.shape)
        chosen[rows] = logits.argmax(axis=1)
    return options.cards(chosen)


def check(deadline: float) -> None:
    if time.monotonic() > deadline:
        raise TimeoutError
