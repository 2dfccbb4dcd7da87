"""Play a batch of deals with the policy, and work out how good each of its choices was."""

from typing import NamedTuple

import numpy as np
import torch

from benchmarks.strength.playout import rule_cards, voids_of
from games.bots.batch import Batch, Public
from games.bots.bits import Bools, Floats, Ints, hands_of
from games.bots.features import Features, features_of, unpack
from games.bots.options import Options

from .model import Critic, Policy, critic_suits, hands_from_turn, tensors

TRACE_DECAY = 0.85
# Some seats go to the rule-based player, so that the policy cannot count on a partner who thinks as it does.
MIXED_DEALS, RULE_SEATS = 0.25, 0.4


class Choices(NamedTuple):
    """One row for each choice that was not forced."""

    suits: Ints
    table: Ints
    scores: Floats
    critic_suits: Ints
    hands: Ints  # from the seat to play on
    open: Bools
    chosen: Ints
    log_chance: Floats
    value: Floats
    advantage: Floats


def random_deals(count: int, random: np.random.Generator) -> Batch:
    owners = random.permuted(np.tile(np.arange(40) // 10, (count, 1)), axis=1)
    turned = random.integers(10, size=count)
    return Batch.dealt(hands_of(owners), owners[np.arange(count), turned], turned)


def net_game_points(points: Ints) -> Ints:
    """Under Classic rules, for the pair that took `points`."""
    lead = np.abs(points - 60)
    return np.sign(points - 60) * (1 + (lead > 30) + 2 * (lead == 60))


def cards_by_rule(hand: Ints, public: Public) -> Ints:
    return rule_cards(hand, public.live, voids_of(public.marks), np.stack(public[:6], axis=1))


@torch.inference_mode()
def play(policy: Policy, critic: Critic, deals: int, points_weight: float, random: np.random.Generator) -> Choices:
    batch = random_deals(deals, random)
    by_rule = (random.random((deals, 1)) < MIXED_DEALS) & (random.random((deals, 4)) < RULE_SEATS)
    steps = []
    while batch.count < 40:
        hand, public = batch.hand, batch.public
        options = Options(hand, public)
        chosen = options.open.argmax(axis=1)
        ruled = by_rule[np.arange(deals), public.turn]
        rows = np.flatnonzero((options.open.sum(axis=1) > 1) & ~ruled)
        if len(rows):
            seen, is_open = features_of(hand[rows], public.take(rows)), options.open[rows]
            suits, table = tensors(seen)
            log_chances = policy.logits(policy.heads(suits, table), torch.from_numpy(is_open)).log_softmax(1).numpy()
            chosen[rows] = _sample(log_chances, random)
            hands = hands_from_turn(batch, rows)
            all_seen = critic_suits(hands, public.live[rows], seen)
            value = critic.value(torch.from_numpy(unpack(all_seen.swapaxes(0, 1))), table).numpy()
            log_chance = log_chances[np.arange(len(rows)), chosen[rows]]
            columns = (*seen, all_seen, hands, is_open, chosen[rows], log_chance, value)
            steps.append((rows, 1 - 2 * (public.turn[rows] & 1), columns))
        cards = options.cards(chosen)
        rows = np.flatnonzero(ruled)
        cards[rows] = cards_by_rule(hand[rows], public.take(rows))
        batch.play(cards)

    points = batch.public.points[:, 0]
    returns = net_game_points(points) / 2 + points_weight * (points - 60) / 60  # for pair 0
    finished = []
    for rows, sign, columns in reversed(steps):
        advantage = sign * returns[rows] - columns[-1]
        returns[rows] = sign * (columns[-1] + TRACE_DECAY * advantage)
        finished.append((*columns, advantage.astype(np.float32)))
    return Choices(*map(np.concatenate, zip(*finished, strict=True)))


def _sample(log_chances: Floats, random: np.random.Generator) -> Ints:
    running = np.exp(log_chances).cumsum(axis=1)
    return (running > random.random((len(running), 1)) * running[:, -1:].astype(np.float64)).argmax(axis=1)


@torch.inference_mode()
def against_rules(policy: Policy, deals: int) -> float:
    """Net game points a deal against the rule-based player, on the same duplicate deals each time."""
    total = 0.0
    for pair in (0, 1):
        batch = random_deals(deals, np.random.default_rng(0))
        while batch.count < 40:
            cards = cards_by_rule(batch.hand, batch.public)
            rows = np.flatnonzero(batch.public.turn % 2 == pair)
            hand, public = batch.hand[rows], batch.public.take(rows)
            options = Options(hand, public)
            seen: Features = features_of(hand, public)
            logits = policy.logits(policy.heads(*tensors(seen)), torch.from_numpy(options.open))
            cards[rows] = options.cards(logits.argmax(1).numpy())
            batch.play(cards)
        total += net_game_points(batch.public.points[:, pair]).mean() / 2
    return total
