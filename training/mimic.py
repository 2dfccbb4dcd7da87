"""Train the mimic: the small network that predicts the cards of `club` and of `beginner` in master's search."""

import argparse
import copy
from pathlib import Path

import numpy as np
import torch
from torch import from_numpy
from tqdm import trange

from games.bots.network.bits import QUEEN, Bools, Floats, Ints
from games.bots.network.features import Features, features_of
from games.bots.network.options import FIRST_WITH_POINTS, HIGHER, LOW, OPTIONS, OPTIONS_A_SUIT, Options
from games.bots.network.policy import CLUB_VERSION, load

from .__main__ import set_up
from .conventions import conventional_options
from .learning import CLOSED
from .model import Mimic, Policy
from .selfplay import cards_by_rule, chances_of, random_deals
from .soap import Soap

DEALS_A_ROUND, ROWS_A_STEP = 2048, 2048
LEARNING_RATE = 4e-3  # steady for a third of the run, and then falling to nothing
TEACHER_TEMPERATURE = 2  # softer targets also teach which of the other cards are close
BY_RULE_WEIGHT = 0.5  # `beginner` is the easier to learn
# The seats that play like `club`, like `beginner`, and like `club` with this much noise.
SEAT_SHARES, NOISE = (0.5, 0.3, 0.2), 4


def examples(teacher: Policy, random: np.random.Generator) -> tuple[Features, Bools, Floats]:
    """The choices of a round of deals: the inputs, the open options, and each style's chance of playing each."""
    batch, steps = random_deals(DEALS_A_ROUND, random), []
    seats = random.choice(3, (DEALS_A_ROUND, 4), p=SEAT_SHARES)
    while batch.count < 36:
        hand, public = batch.hand, batch.public
        options = Options(hand, public)
        rows = np.flatnonzero(options.open.sum(axis=1) > 1)
        seen, is_open = features_of(hand[rows], public.take(rows)), options.open[rows]
        with torch.inference_mode():
            logits = teacher(seen)[0].numpy() / np.float32(TEACHER_TEMPERATURE)
        expert = chances_of(logits, conventional_options(hand, public, options)[rows])
        by_rule = _options_of(cards_by_rule(hand[rows], public.take(rows)), options, rows)
        loose = np.where(is_open, logits + NOISE * random.gumbel(size=logits.shape), -np.inf).argmax(axis=1)
        chosen = options.open.argmax(axis=1)
        chosen[rows] = np.choose(seats[rows, public.turn[rows]], [expert.argmax(axis=1), by_rule, loose])
        steps.append((*seen, is_open, np.stack([expert, np.eye(OPTIONS, dtype=np.float32)[by_rule]], axis=1)))
        batch.play(options.cards(chosen))
    *features, is_open, targets = map(np.concatenate, zip(*steps, strict=True))
    return Features(*features), is_open, targets


def _options_of(cards: Ints, options: Options, rows: Ints) -> Ints:
    """The option nearest to each card."""
    suit, strength = np.divmod(cards, 10)
    is_higher = (1 << strength > options.low[rows, suit]) & (options.higher[rows, suit] > 0)
    kind = np.where(strength >= QUEEN, FIRST_WITH_POINTS + strength - QUEEN, np.where(is_higher, HIGHER, LOW))
    return OPTIONS_A_SUIT * suit + kind


def train(rounds: int, seed: int) -> Mimic:
    dtype, random = set_up(), np.random.default_rng(seed)
    torch.manual_seed(seed)
    teacher, precise = Policy.of(load(CLUB_VERSION)).to(dtype), Mimic()
    quick = copy.deepcopy(precise).to(dtype)
    optimiser = Soap(quick.parameters(), precise.parameters())
    for round_ in (bar := trange(rounds, unit="round", mininterval=5)):
        seen, is_open, targets = examples(teacher, random)
        order = random.permutation(len(targets))
        for rows in order[: len(order) - len(order) % ROWS_A_STEP].reshape(-1, ROWS_A_STEP):
            logits = quick(seen.take(rows)).masked_fill(from_numpy(~is_open[rows, None]), CLOSED)
            expert, by_rule = -(logits.log_softmax(2) * from_numpy(targets[rows])).sum(2).mean(0)
            (expert + BY_RULE_WEIGHT * by_rule).backward()
            optimiser.step(LEARNING_RATE * min(1, 1.5 * (1 - round_ / rounds)))
        bar.set_postfix(expert=expert.item(), by_rule=by_rule.item(), refresh=False)
    return precise


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training.mimic", description=__doc__)
    parser.add_argument("file", type=Path, help="where to write its weights")
    parser.add_argument("--rounds", type=int, default=400, help=f"of {DEALS_A_ROUND} deals; default: %(default)s")
    parser.add_argument("--seed", type=int, default=1, help="default: %(default)s")
    arguments = parser.parse_args()
    if not arguments.file.parent.is_dir():
        parser.error(f"cannot find {arguments.file.parent}")
    np.savez(arguments.file, allow_pickle=False, **train(arguments.rounds, arguments.seed).layers())


if __name__ == "__main__":
    main()
