"""Strength and CPU time on duplicate deals. `master+beginner` is master with beginner as its partner.

`club1` is version 1 of club.
"""

import argparse
import random
import time

from tqdm import trange

from games.bots import CLUB_VERSION, Level, choose, warm_up
from games.bots.arena import Bot, Side, bot_of, mean_and_margin, play_duplicate, report

from . import baseline, casual

SEED = 9001  # kept for measuring: tune on any other


def club_of(version: int) -> Bot:
    return lambda view, seed: choose(Level.CLUB, view, club_version=version)


BOTS: dict[str, Bot] = {
    "random": lambda view, seed: random.Random(seed).choice(view.legal),
    "baseline": baseline.choose,
    "casual": casual.choose,
    **{level.value: bot_of(level) for level in Level},
    **{f"club{version}": club_of(version) for version in range(1, CLUB_VERSION + 1)},
}


def side(name: str) -> Side:
    bot, _, partner = name.partition("+")
    if bot not in BOTS or (partner and partner not in BOTS):
        raise argparse.ArgumentTypeError(f"the bots are {', '.join(BOTS)}")
    return Side(name, BOTS[bot], BOTS.get(partner), clock=time.process_time)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.strength.pairings", description=__doc__)
    parser.add_argument("sides", nargs="+", type=side, help="each is also compared, deal by deal, with the one before")
    parser.add_argument("--against", type=side, required=True)
    parser.add_argument("--deals", type=int, default=2000)
    parser.add_argument("--seed", type=int, default=SEED)
    arguments = parser.parse_args()
    warm_up()
    before: list[float] = []
    for first in arguments.sides:
        numbers = trange(arguments.deals, unit="deal", leave=False, mininterval=5)
        outcomes = [play_duplicate(first, arguments.against, arguments.seed, number) for number in numbers]
        print(report(first, arguments.against, outcomes))
        game_points = [outcome.game_points for outcome in outcomes]
        if before:
            gain, margin = mean_and_margin([now - then for now, then in zip(game_points, before, strict=True)])
            print(f"over the side before  {gain:+.3f} +/- {margin:.3f}")
        print(flush=True)
        before = game_points


if __name__ == "__main__":
    main()
