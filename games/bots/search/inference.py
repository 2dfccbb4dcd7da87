"""Where the unseen cards probably are, given how the other seats have played."""

import numpy as np
from numpy.typing import NDArray

from games.bots.network.batch import History
from games.bots.network.bits import QUEEN, Ints, hands_of
from games.bots.network.options import FIRST_WITH_POINTS, HIGHER, LOW, OPTIONS_A_SUIT, Options
from games.bots.network.policy import network, softmax

from .playouts import check
from .sampling import sample_owners

# Each seat is taken to be one of these players: (share of players, temperature, share of cards played at random).
# So a seat that has played like the policy tells much, and a person who has not misleads little.
PLAYERS = ((0.93, 0.1, 0.005), (0.07, 3.0, 0.1))
# Taken at its word, that model is too sure of those who play otherwise. So a deal's chance is a blend: its likelihood
# and the network's belief in it, each to a power. These and PLAYERS find the true deal best at tables of mixed bots.
TRUST_IN_PLAY, TRUST_IN_BELIEFS = 0.4, 0.5
# Added to every belief: a deal that is drawn too seldom gets a weight that swamps the rest when it does come.
DOUBT = 0.03


def plausible_deals(history: History, count: int, random: np.random.Generator) -> tuple[Ints, NDArray[np.float64]]:
    """Hands drawn independently from the network's beliefs, as (count, seat, suit), and each draw's log weight."""
    leanings = softmax(network().beliefs(history.hand[None], history.now())) + np.float32(DOUBT)
    owners, log_weights = sample_owners(history, count, random, leanings)
    return hands_of(owners), log_weights


def likely_deals(
    history: History, drawn: int, kept: int, random: np.random.Generator, deadline: float
) -> tuple[Ints, NDArray[np.float64]]:
    """At most `kept` different deals with their chances, sifted from `drawn` by how well they explain the play."""
    deals, log_proposed = plausible_deals(history, drawn, random)
    keys = _keys(deals)
    seat = history.public.turn[-1]
    _, first, repeats = np.unique(keys[:, [seat - 1, seat - 2]], axis=0, return_index=True, return_counts=True)
    deals, log_weights = deals[first], np.log(repeats) + (TRUST_IN_BELIEFS - 1) * log_proposed[first]
    for other in {0, 1, 2, 3} - {seat}:
        check(deadline)
        log_weights += TRUST_IN_PLAY * log_likelihood(history, other, deals[:, other])
    weights = np.exp(log_weights - log_weights.max())
    rows, weights = _thin(weights, kept, random)
    return deals[rows], weights / weights.sum()


def log_likelihood(history: History, seat: int, hands: Ints) -> NDArray[np.float64]:
    """For each hand that a seat may hold now, the log chance that it would have played as it did."""
    turns = np.flatnonzero(history.public.turn[:-1] == seat)
    if not len(turns):
        return np.zeros(len(hands))
    _, first, back = np.unique(_keys(hands), return_index=True, return_inverse=True)
    gone = history.public.live[turns] ^ history.public.live[turns + 1]
    held_then = (hands[first] | gone[::-1].cumsum(axis=0)[::-1, None]).reshape(-1, 4)
    public = history.public.take(turns.repeat(len(first)))
    is_open = Options(held_then, public).open
    matches = _OPTIONS_OF[history.cards[turns].repeat(len(first))] & is_open

    rows = np.flatnonzero(is_open.sum(axis=1) > 1)
    logits = network().logits(held_then[rows], public.take(rows), is_open[rows])
    at_random = matches[rows].sum(axis=1) / is_open[rows].sum(axis=1)
    likelihood = np.zeros(len(first))
    for share, temperature, slips in PLAYERS:
        chances = np.ones(len(held_then))
        chances[rows] = (1 - slips) * (softmax(logits / temperature) * matches[rows]).sum(axis=1) + slips * at_random
        likelihood += share * chances.reshape(len(turns), -1).prod(axis=0)
    return np.log(likelihood + 1e-30)[back]  # a history that broke the rules has no chance at all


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
