"""Where the unseen cards probably are, and what kind of player each seat is, given how they have played."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from games.bots.network.batch import History
from games.bots.network.bits import QUEEN, Ints, hands_of
from games.bots.network.options import FIRST_WITH_POINTS, HIGHER, LOW, OPTIONS_A_SUIT, Options
from games.bots.network.policy import Style, mimic, network, softmax

from .playouts import check
from .sampling import sample_owners


class Player(NamedTuple):
    """A kind of player that a seat may be."""

    style: Style
    share: float  # of all players
    temperature: float  # how loosely it follows its style
    slips: float  # the share of its cards that it plays at random


# The loose kinds keep a person's odd card from misleading the search.
PLAYERS = (
    Player(Style.EXPERT, 0.35, 0.3, 0.005),
    Player(Style.EXPERT, 0.3, 0.7, 0.07),
    Player(Style.BY_RULE, 0.2, 0.7, 0.01),
    Player(Style.BY_RULE, 0.15, 2.0, 0.1),
)
# A deal's chance is its likelihood under PLAYERS times `club`'s belief in it, each to one of these powers.
# These figures were fitted to find the true deal at tables of `club`, version 1, `beginner` and noisy mixes of them.
TRUST_IN_PLAY, TRUST_IN_BELIEFS = 0.75, 0.4
# Added to every belief: a deal that is drawn too seldom gets a weight that swamps the rest when it does come.
DOUBT = 0.03

_STYLES = np.array([player.style for player in PLAYERS])


def plausible_deals(history: History, count: int, random: np.random.Generator) -> tuple[Ints, NDArray[np.float64]]:
    """Hands drawn independently from the network's beliefs, as (count, seat, suit), and each draw's log weight."""
    beliefs = softmax(network().beliefs(history.hand[None], history.now())) + np.float32(DOUBT)
    owners, log_weights = sample_owners(history, count, random, beliefs)
    return hands_of(owners), log_weights


class Deals(NamedTuple):
    hands: Ints  # (deal, seat, suit)
    styles: Ints  # (deal, seat)
    chances: NDArray[np.float64]


def likely_deals(history: History, drawn: int, kept: int, random: np.random.Generator, deadline: float) -> Deals:
    """At most `kept` different deals, chosen from `drawn` by how well they explain the play."""
    deals, log_proposed = plausible_deals(history, drawn, random)
    seat = history.public.turn[-1]
    _, first, repeats = np.unique(_keys(deals)[:, [seat - 1, seat - 2]], axis=0, return_index=True, return_counts=True)
    deals, log_weights = deals[first], np.log(repeats) + (TRUST_IN_BELIEFS - 1) * log_proposed[first]
    styles = np.full((len(deals), 4), Style.EXPERT)
    for other in sorted({0, 1, 2, 3} - {seat}):
        check(deadline)
        running = likelihoods(history, other, deals[:, other]).cumsum(axis=0)
        log_weights += TRUST_IN_PLAY * np.log(running[-1])
        styles[:, other] = _STYLES[(running < running[-1] * random.random(len(deals))).sum(axis=0)]
    rows, weights = _thin(np.exp(log_weights - log_weights.max()), kept, random)
    return Deals(deals[rows], styles[rows], weights / weights.sum())


def likelihoods(history: History, seat: int, hands: Ints) -> NDArray[np.float64]:
    """As (PLAYERS, hands): the chance that the seat is that player and, holding that hand now, played as it did."""
    turns = np.flatnonzero(history.public.turn[:-1] == seat)
    _, first, back = np.unique(_keys(hands), return_index=True, return_inverse=True)
    gone = history.public.live[turns] ^ history.public.live[turns + 1]
    held_then = (hands[first] | gone[::-1].cumsum(axis=0)[::-1, None]).reshape(-1, 4)
    public = history.public.take(turns.repeat(len(first)))
    is_open = Options(held_then, public).open
    rows = np.flatnonzero(is_open.sum(axis=1) > 1)
    chances = np.ones((len(PLAYERS), len(held_then)))
    if len(rows):
        is_open = is_open[rows]
        matches = _OPTIONS_OF[history.cards[turns][rows // len(first)]] & is_open
        logits = mimic().logits(held_then[rows], public.take(rows), is_open)
        # Options first, since numpy reduces a short last axis slowly.
        logits, matches = logits.transpose(1, 2, 0).copy(), matches.T.astype(np.float32)
        logits -= logits.max(axis=1, keepdims=True)
        at_random = matches.sum(axis=0) / is_open.sum(axis=1)
        for chance, (style, _, temperature, slips) in zip(chances, PLAYERS, strict=True):
            odds = np.exp(logits[style] / temperature)
            chance[rows] = (1 - slips) * (odds * matches).sum(axis=0) / odds.sum(axis=0) + slips * at_random
    shares = np.array([player.share for player in PLAYERS])[:, None]
    joint: NDArray[np.float64] = shares * chances.reshape(len(PLAYERS), len(turns), len(first)).prod(axis=1)
    return joint[:, back] + 1e-30  # a history that broke the rules has no chance at all


def _keys(hands: Ints) -> Ints:
    keys: Ints = hands @ (1 << 10 * np.arange(4))
    return keys


def _thin(weights: NDArray[np.float64], kept: int, random: np.random.Generator) -> tuple[Ints, NDArray[np.float64]]:
    """Keep the heavy rows as they are and a fair draw of the light ones (Fearnhead and Clifford, 2003)."""
    if len(weights) <= kept:
        return np.arange(len(weights)), weights
    falling = np.sort(weights)[::-1]
    floors = falling[::-1].cumsum()[::-1][:kept] / np.arange(kept, 0, -1)
    floor = floors[(falling[:kept] <= floors).argmax()]
    edges = np.minimum(weights / floor, 1).cumsum() + random.random()
    rows = np.flatnonzero(np.diff(edges.astype(np.int64), prepend=0))
    return rows, np.maximum(weights[rows], floor)


def _options_of(card: int) -> list[bool]:
    """Which of several empty cards a person throws says nothing, so they count as one."""
    suit, strength = divmod(card, 10)
    options = (LOW, HIGHER) if strength < QUEEN else (FIRST_WITH_POINTS + strength - QUEEN,)
    return [other == suit and option in options for other in range(4) for option in range(OPTIONS_A_SUIT)]


_OPTIONS_OF = np.array([_options_of(card) for card in range(40)])
