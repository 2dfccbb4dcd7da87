"""A quick measure of a policy, on many duplicate deals at once. The benchmarks measure the bots themselves."""

from collections.abc import Iterator, Sequence

import numpy as np
import torch
from numpy.typing import NDArray

from games.bots.arena import mean_and_margin
from games.bots.network.batch import Public
from games.bots.network.bits import Ints
from games.bots.network.features import features_of
from games.bots.network.options import Options

from .conventions import conventional_options
from .model import Policy
from .selfplay import cards_by_rule, net_game_points, random_deals

DEALS_AT_ONCE = 2000


def game_points(seats: Sequence[Policy | None], batches: int) -> NDArray[np.float64]:
    """Net for the first and third of `seats`, in each of the same duplicate deals. None plays by rule."""
    return np.concatenate([(_play(seats, 0, seed) + _play(seats, 1, seed)) / 2 for seed in range(batches)])


def with_each_partner(new: Policy, old: Policy, batches: int) -> Iterator[str]:
    """The new policy's gain with each kind of partner. A gain only beside itself would mean private signals."""

    def line(gains: NDArray[np.float64], name: str) -> str:
        mean, margin = mean_and_margin(gains.tolist())
        return f"{mean:+.3f} +/- {margin:.3f}  {name}"

    yield line(game_points([new, old, new, old], batches), "both seats, against version 1")
    yield line(game_points([new, old, old, old], batches), "one seat, among version 1")
    now, then = (game_points([policy, None, None, None], batches) for policy in (new, old))
    yield line(now - then, "one seat, among beginners, over version 1")


def _play(seats: Sequence[Policy | None], pair: int, seed: int) -> Ints:
    batch = random_deals(DEALS_AT_ONCE, np.random.default_rng(seed))
    while batch.count < 40:
        hand, cards = batch.hand, np.zeros(DEALS_AT_ONCE, np.int64)
        for player in set(seats):
            rows = np.flatnonzero(np.array([each is player for each in seats])[batch.public.turn - pair])
            cards[rows] = _first_choices(player, hand[rows], batch.public.take(rows))
        batch.play(cards)
    return net_game_points(batch.public.points[:, pair])


@torch.inference_mode()
def _first_choices(policy: Policy | None, hand: Ints, public: Public) -> Ints:
    if policy is None:
        return cards_by_rule(hand, public)
    options = Options(hand, public)
    conventional = conventional_options(hand, public, options)
    chosen, rows = conventional.argmax(axis=1), np.flatnonzero(conventional.sum(axis=1) > 1)
    if len(rows):
        logits = policy(features_of(hand[rows], public.take(rows)))[0].numpy()
        chosen[rows] = np.where(conventional[rows], logits, -np.inf).argmax(axis=1)
    return options.cards(chosen)
