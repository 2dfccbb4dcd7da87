"""One pass of proximal policy optimisation over a batch of choices."""

import numpy as np
import torch
from torch import Tensor

from games.bots.bits import LENGTH, QUEEN, SMALL, Floats, Ints
from games.bots.features import Features, unpack

from .model import Critic, Policy, tensors
from .selfplay import Choices
from .soap import Soap

CLIP = 0.2
STEPS_A_ROUND = 6
BELIEF_WEIGHT = 0.1
BELIEF_ROWS = 512
CRITIC_SHARE = 0.5
LEAST_KEPT = 0.1

_HOLDINGS = np.arange(1024)
_COUNTS = np.stack([LENGTH[_HOLDINGS & SMALL], *(_HOLDINGS >> rank & 1 for rank in range(QUEEN, 10))], axis=1)
_COUNTS = _COUNTS.astype(np.float32)


def learn(
    policy: Policy,
    critic: Critic,
    optimiser: Soap,
    choices: Choices,
    entropy_weight: float,
    random: np.random.Generator,
) -> dict[str, float]:
    scale = float(choices.advantage.std())
    # A choice that was nearly certain, or changed little, has almost no gradient. Most such
    # choices are dropped and the rest weighted up, which halves the work and adds no bias.
    size = np.abs(choices.advantage) * (1 - np.exp(choices.log_chance))
    keep = np.clip(0.4 * size / size.mean(), LEAST_KEPT, 1)
    for_policy = random.permutation(np.flatnonzero(random.random(len(keep)) < keep))
    for_critic = random.permutation(len(keep))[: int(CRITIC_SHARE * len(keep))]
    figures = []
    for rows, critic_rows in zip(*(np.array_split(s, STEPS_A_ROUND) for s in (for_policy, for_critic)), strict=True):
        optimiser.zero_grad()
        _critic_error(critic, choices, critic_rows).backward()
        chunk = Choices(*(column[rows] for column in choices))
        heads = policy.heads(*tensors(Features(chunk.suits, chunk.table, chunk.scores)))
        gain, entropy = _gain(policy, heads, chunk, scale, 1 / keep[rows])
        surprise = _surprise(policy, heads[:, :BELIEF_ROWS], chunk.hands[:BELIEF_ROWS], 1 / keep[rows[:BELIEF_ROWS]])
        (BELIEF_WEIGHT * surprise - gain - entropy_weight * entropy).backward()
        optimiser.step()
        figures.append((entropy.item(), surprise.item()))
    entropy, surprise = np.mean(figures, axis=0)
    return {"advantage": scale, "kept": keep.mean(), "entropy": entropy, "surprise": surprise}


def _critic_error(critic: Critic, choices: Choices, rows: Ints) -> Tensor:
    table = np.concatenate([unpack(choices.table[rows, None]), choices.scores[rows]], axis=1)
    value = critic.value(torch.from_numpy(unpack(choices.critic_suits[rows].swapaxes(0, 1))), torch.from_numpy(table))
    return (value - torch.from_numpy(choices.value[rows] + choices.advantage[rows])).square().mean()


def _gain(policy: Policy, heads: Tensor, chunk: Choices, scale: float, weights: Floats) -> tuple[Tensor, Tensor]:
    logits = policy.logits(heads, torch.from_numpy(chunk.open))
    log_chances = logits.log_softmax(1)
    taken = log_chances.gather(1, torch.from_numpy(chunk.chosen)[:, None]).squeeze(1)
    ratio = (taken - torch.from_numpy(chunk.log_chance)).exp()
    advantage = torch.from_numpy(chunk.advantage / scale)
    gain = torch.minimum(ratio * advantage, ratio.clamp(1 - CLIP, 1 + CLIP) * advantage)
    shares = torch.from_numpy(weights / weights.sum())
    return gain @ shares, -(logits.softmax(1) * log_chances).sum(1) @ shares


def _surprise(policy: Policy, heads: Tensor, hands: Ints, weights: Floats) -> Tensor:
    """Cross-entropy, for each unseen card, of the hand that holds it."""
    counts = torch.from_numpy(_COUNTS[hands[:, 1:].transpose(1, 2, 0)] * weights[:, None])  # (seat, suit, deals, kind)
    logits = policy.beliefs(heads).unflatten(2, (3, 6)).permute(2, 0, 1, 3).contiguous()
    return -(logits.log_softmax(0) * counts).sum() / counts.sum()
