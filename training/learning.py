"""Learn from a batch of choices: a policy gradient over all the options, corrected for the critic's errors."""

import numpy as np
from torch import Tensor, from_numpy

from games.bots.network.bits import LENGTH, QUEEN, SMALL, Floats, Ints

from .critic_inputs import critic_inputs
from .model import Critic, Policy
from .schedule import Settings
from .selfplay import Choices, chances_of
from .soap import Soap

STEPS_A_ROUND = 2
ROWS_AT_ONCE = 2048
CRITIC_SHARE = 0.5
KEPT, LEAST_KEPT = 0.4, 0.08
LEAST_CHANCE = 0.001  # bounds the weight of an option that was drawn against the odds
BELIEF_ROWS = 1024
BELIEF_WEIGHT, CONVENTIONS_WEIGHT, IMITATION_WEIGHT = 0.03, 0.02, 0.05
CLOSED = -1e4

_HOLDINGS = np.arange(1024)
_COUNTS = np.stack([LENGTH[_HOLDINGS & SMALL], *(_HOLDINGS >> rank & 1 for rank in range(QUEEN, 10))], axis=1)
_COUNTS = _COUNTS.astype(np.float32)


def learn(
    policy: Policy, critic: Critic, optimiser: Soap, choices: Choices, settings: Settings, random: np.random.Generator
) -> dict[str, float]:
    count = len(choices.chosen)
    chances, gains = chances_of(choices.logits, choices.conventional), _gains(choices)
    keep = np.full(count, KEPT, np.float32) if settings.imitates else _worth_keeping(chances, gains)
    for_policy = random.permutation(np.flatnonzero(random.random(count) < keep))
    for_critic = random.permutation(count)[: int(CRITIC_SHARE * count)]
    for rows, critic_rows in zip(*(np.array_split(s, STEPS_A_ROUND) for s in (for_policy, for_critic)), strict=True):
        for part in _parts(critic_rows):
            (_critic_errors(critic, choices.take(part)).sum() / len(critic_rows)).backward()
        for number, part in enumerate(_parts(rows)):
            chunk, weights = choices.take(part), STEPS_A_ROUND / count / keep[part]
            logits, heads = policy(chunk.seen)
            log_chances = logits.masked_fill(from_numpy(~chunk.conventional), CLOSED).log_softmax(1)
            if settings.imitates:
                gain = IMITATION_WEIGHT * from_numpy(chances[part]) * log_chances
            else:
                gain = log_chances.exp() * (from_numpy(gains[part]) - settings.entropy_weight * log_chances)
            loss = CONVENTIONS_WEIGHT * _convention_loss(logits, chunk, weights) - gain.sum(1) @ from_numpy(weights)
            if number == 0:
                belief_loss = _belief_loss(policy, heads, chunk.hands[:BELIEF_ROWS], weights[:BELIEF_ROWS])
                loss = loss + BELIEF_WEIGHT * belief_loss
            loss.backward()
        optimiser.step(settings.learning_rate)
    return {
        "critic error": choices.error.std(),
        "first choice": chances.max(axis=1).mean(),
        "belief loss": belief_loss.item(),
    }


def _parts(rows: Ints) -> list[Ints]:
    return np.split(rows, range(ROWS_AT_ONCE, len(rows), ROWS_AT_ONCE))


def _gains(choices: Choices) -> Floats:
    """Each option's advantage. The chosen one also gets the critic's error, weighted to remove its bias."""
    chosen = (np.arange(len(choices.chosen)), choices.chosen)
    gains = choices.advantages.copy()
    gains[chosen] += choices.error / np.maximum(choices.chances[chosen], LEAST_CHANCE)
    return gains


def _worth_keeping(chances: Floats, gains: Floats) -> Floats:
    """Most choices were nearly certain and have almost no gradient. Few of those are kept, and they weigh more."""
    gradient = chances * (gains - np.einsum("ij,ij->i", chances, gains)[:, None])
    size = np.sqrt(np.einsum("ij,ij->i", gradient, gradient))
    return np.clip(KEPT * size / size.mean(), LEAST_KEPT, 1)


def _critic_errors(critic: Critic, chunk: Choices) -> Tensor:
    value, advantages = critic(critic_inputs(chunk.seen, chunk.hands, chunk.styles))
    chosen = (np.arange(len(chunk.chosen)), chunk.chosen)
    over_the_mean = -chunk.chances
    over_the_mean[chosen] += 1
    target = chunk.value + chunk.advantages[chosen] + chunk.error
    return (value + (advantages * from_numpy(over_the_mean)).sum(1) - from_numpy(target)).square()


def _convention_loss(logits: Tensor, chunk: Choices, weights: Floats) -> Tensor:
    """Playouts have no time for the conventions, so this teaches the network to keep them itself."""
    rows = np.flatnonzero((chunk.open != chunk.conventional).any(axis=1))
    every, conventional = (
        logits[rows].masked_fill(from_numpy(~allowed[rows]), CLOSED).logsumexp(1)
        for allowed in (chunk.open, chunk.conventional)
    )
    return (every - conventional) @ from_numpy(weights[rows])


def _belief_loss(policy: Policy, heads: Tensor, hands: Ints, weights: Floats) -> Tensor:
    """Cross-entropy, for each unseen card, of the hand that holds it."""
    counts = from_numpy(_COUNTS[hands[:, 1:].transpose(1, 2, 0)] * weights[:, None])  # (seat, suit, deals, kind)
    logits = policy.beliefs(heads[:, : len(hands)]).float().unflatten(2, (3, 6)).permute(2, 0, 1, 3).contiguous()
    return -(logits.log_softmax(0) * counts).sum() / counts.sum()
