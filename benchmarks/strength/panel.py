"""One bot against a panel of other players, and as the lone partner of the weak ones, on duplicate deals.

Tune against `beginner` and `club1` only. `baseline` and `casual` are kept back, to show how a gain carries over to
players that the bot has never met.
"""

import argparse
import json
import math
from pathlib import Path
from typing import NamedTuple

from tqdm import trange

from games.bots import warm_up
from games.bots.arena import mean_and_margin, play_duplicate

from .pairings import BOTS, SEED, side

# For each table: the bot's partner, or None if it holds both seats, and its opponents.
TABLES = {
    "against baseline": (None, "baseline"),
    "against beginner": (None, "beginner"),
    "against club1": (None, "club1"),
    "against casual": (None, "casual"),
    "beside beginner": ("beginner", "beginner"),
    "beside casual": ("casual", "casual"),
}


class Result(NamedTuple):
    """Of one duplicate deal."""

    game_points: float
    card_points: float
    seconds: float  # of CPU, over the bot's choices that were not forced
    choices: int


Round = dict[str, Result]  # one deal at each table


def play_round(bot: str, seed: int, number: int) -> Round:
    """Each table gets a deal of its own, so that their results are independent."""
    results = {}
    for place, (table, (partner, opponents)) in enumerate(TABLES.items()):
        ours = side(f"{bot}+{partner or ''}")
        outcome = play_duplicate(ours, side(opponents), seed + 10_000 * place, number)
        results[table] = Result(outcome.game_points, outcome.card_points, sum(ours.seconds), len(ours.seconds))
    return results


def read(path: Path) -> list[Round]:
    lines = path.read_text().splitlines() if path.exists() else []
    return [{table: Result(*result) for table, result in json.loads(line).items()} for line in lines]


def report(rounds: list[Round], over: list[Round] | None = None) -> str:
    """With `over`, the gain over those results on the deals that both have."""
    rounds = rounds[: len(over)] if over else rounds
    groups = {table: [table] for table in TABLES}
    groups |= {"as a partner": [table for table in TABLES if TABLES[table][0]], "mean": list(TABLES)}
    lines = [f"{f'{len(rounds)} deals a table':20}{'game points':>18}{'card points':>18}"]
    for name, tables in groups.items():
        figures = []
        for field, zero in ((0, 0), (1, 60)):
            gains = [
                sum(mine[table][field] - (over[number][table][field] if over else zero) for table in tables)
                for number, mine in enumerate(rounds)
            ]
            figures += [figure / len(tables) for figure in mean_and_margin(gains)]
        lines.append("{:20}{:+8.3f} +/- {:.3f}{:+9.2f} +/- {:.2f}".format(name, *figures))
    results = [result for each in rounds for result in each.values()]
    seconds = math.fsum(result.seconds for result in results) / sum(result.choices for result in results)
    return "\n".join([*lines, f"CPU a choice        {1000 * seconds:.1f} ms"])


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.strength.panel", description=__doc__)
    parser.add_argument("bot", choices=BOTS)
    parser.add_argument("record", type=Path, help="a file for each deal's result; a stopped run goes on from it")
    parser.add_argument("--over", type=Path, nargs="+", default=[], help="other records, to compare deal by deal")
    parser.add_argument("--deals", type=int, default=500, help="at each table")
    parser.add_argument("--seed", type=int, default=SEED)
    arguments = parser.parse_args()
    warm_up()
    for number in trange(len(read(arguments.record)), arguments.deals, unit="round", leave=False, mininterval=5):
        line = json.dumps(play_round(arguments.bot, arguments.seed, number))
        with arguments.record.open("a") as record:
            print(line, file=record)
    rounds = read(arguments.record)
    print(report(rounds))
    for other in arguments.over:
        print(f"\nOver {other}:", report(rounds, read(other)), sep="\n")


if __name__ == "__main__":
    main()
