"""Play a batch of deals with the policy, and work out how good each of its choices was."""

from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray

from benchmarks.strength.playout import compiled, rule_cards, voids_of
from games.bots.network.batch import Batch, Public
from games.bots.network.bits import Bools, Floats, Ints, hands_of
from games.bots.network.features import Features, features_of
from games.bots.network.options import OPTIONS, Options

from .conventions import conventional_options
from .critic_inputs import critic_inputs
from .model import Critic, Policy
from .schedule import Settings

# Some seats play by rule and some loosely, with no conventions, so that the policy cannot count on
# others who think as it does.
OWN, BY_RULE, LOOSE = range(3)
MIXED_DEALS, MIXED_STYLES = 0.35, (0.44, 0.28, 0.28)
LOOSE_TEMPERATURE = 3


class Choices(NamedTuple):
    """One row for each choice that was not forced. Values are for the chooser's pair."""

    suits: Ints
    table: Ints
    scores: Floats
    hands: Ints  # from the seat to play on
    styles: Ints  # from the seat to play on
    open: Bools
    conventional: Bools
    logits: Floats
    chances: Floats  # with which the option was drawn
    chosen: Ints
    advantages: Floats  # the critic's value of each option, less the position's value
    value: Floats
    error: Floats  # the return, less what the critic expected of the chosen option

    def take(self, rows: Ints) -> "Choices":
        return Choices._make(column.take(rows, axis=0) for column in self)

    @property
    def seen(self) -> Features:
        return Features(self.suits, self.table, self.scores)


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
def play(policy: Policy, critic: Critic, deals: int, settings: Settings, random: np.random.Generator) -> Choices:
    batch = random_deals(deals, random)
    styles = random.choice(3, (deals, 4), p=MIXED_STYLES) * (random.random((deals, 1)) < MIXED_DEALS)
    steps = []
    while batch.count < 40:
        hand, public = batch.hand, batch.public
        options = Options(hand, public)
        chosen = options.open.argmax(axis=1)
        by_rule = styles[np.arange(deals), public.turn] == BY_RULE
        rows = np.flatnonzero((options.open.sum(axis=1) > 1) & ~by_rule)
        if len(rows):
            seats = (rows[:, None], (public.turn[rows, None] + np.arange(4)) & 3)
            hands, is_open = batch.hands[seats], options.open[rows]
            seen, conventional = (
                features_of(hand[rows], public.take(rows)),
                conventional_options(hand, public, options)[rows],
            )
            logits = policy(seen)[0].numpy()
            loose = styles[seats][:, :1] == LOOSE
            tempered = logits / np.where(loose, np.float32(LOOSE_TEMPERATURE), np.float32(1))
            chances = chances_of(tempered, conventional | is_open & loose)
            chosen[rows] = _draw(chances, random.random(len(rows)))
            value, advantages = (output.numpy() for output in critic(critic_inputs(seen, hands, styles[seats])))
            advantages = advantages - np.einsum("ij,ij->i", advantages, chances)[:, None]
            columns = (
                *seen,
                hands,
                styles[seats],
                is_open,
                conventional,
                logits,
                chances,
                chosen[rows],
                advantages,
                value,
            )
            steps.append((rows, 1 - 2 * (public.turn[rows] & 1), Choices(*columns, np.empty_like(value))))
        cards = options.cards(chosen)
        rows = np.flatnonzero(by_rule)
        cards[rows] = cards_by_rule(hand[rows], public.take(rows))
        batch.play(cards)

    points = batch.public.points[:, 0]
    returns = net_game_points(points) / 2 + settings.points_weight * (points - 60) / 60
    # Expected Sarsa(λ): only errors are handed back, so the luck of later draws from the policy cancels.
    for rows, sign, step in reversed(steps):
        step.error[:] = sign * returns[rows] - step.value - step.advantages[np.arange(len(rows)), step.chosen]
        returns[rows] = sign * (step.value + settings.trace_decay * step.error)
    return Choices(*map(np.concatenate, zip(*(step for _, _, step in steps), strict=True)))


@compiled
def chances_of(logits: Floats, allowed: Bools) -> Floats:
    chances = np.zeros(logits.shape, np.float32)
    for row in range(len(logits)):
        top, total = np.float32(-np.inf), np.float32(0)
        for option in range(OPTIONS):
            top = max(top, logits[row, option] if allowed[row, option] else top)
        for option in range(OPTIONS):
            if allowed[row, option]:
                chances[row, option] = np.exp(logits[row, option] - top)
                total += chances[row, option]
        for option in range(OPTIONS):
            chances[row, option] /= total
    return chances


@compiled
def _draw(chances: Floats, lots: NDArray[np.float64]) -> Ints:
    chosen = np.zeros(len(chances), np.int64)
    for row in range(len(chances)):
        lot = lots[row]
        for option in range(OPTIONS):
            if lot >= 0 and chances[row, option] > 0:
                chosen[row] = option
                lot -= chances[row, option]
    return chosen
