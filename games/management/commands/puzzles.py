import math
import multiprocessing
import signal
from argparse import ArgumentParser
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from django.core.management.base import BaseCommand, CommandError
from msgspec import DecodeError
from tqdm import tqdm

from games.coach.puzzles.generation import confirmed, puzzle_in, timed
from games.coach.puzzles.puzzle import Puzzle, Theme, lines_of, read_puzzles
from games.coach.puzzles.quota import GRADES, grade_of, quota_for

T = TypeVar("T")

# The quota is fixed before each round, so the file is the same however the work is shared or interrupted.
DEALS_A_ROUND = 60


class Command(BaseCommand):
    help = "Add puzzles to a file until it holds enough, or confirm those that it holds."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="one line for each puzzle; a run goes on from where the last ended")
        parser.add_argument("--count", type=int, default=1000, help="how many it should hold (default: %(default)s)")
        parser.add_argument("--seed", type=int, default=1, help="fixes the deals and samples (default: %(default)s)")
        parser.add_argument("--jobs", type=int, default=1, help="processes; the puzzles are the same with any number")
        parser.add_argument("--minutes", type=float, default=math.inf, help="stop adding after so much CPU time")
        parser.add_argument("--confirm", action="store_true", help="add none: try each again, and drop what fails")

    def handle(self, *args: Any, file: Path, count: int, seed: int, jobs: int, minutes: float, **options: Any) -> None:
        if seed < 0 or count < 0 or jobs < 1 or not minutes > 0:
            raise CommandError("--seed and --count are 0 or more, --jobs is 1 or more, and --minutes is more than 0.")
        self.seconds = 0.0
        try:
            before = list(read_puzzles(file).values()) if file.exists() or options["confirm"] else []
            if damaged := [puzzle.id for puzzle in before if not puzzle.is_valid]:
                raise CommandError(f"{file}: the cards of puzzle {damaged[0]} do not make a position and its answer.")
            with _parallel_map(jobs) as self.run:
                if options["confirm"]:
                    self._confirm(file, before, seed)
                else:
                    with suppress(KeyboardInterrupt):
                        self._add(file, before, count, seed, 60 * minutes)
            after = read_puzzles(file).values()
        except DecodeError as error:
            raise CommandError(f"{file} is not a file of puzzles: {error}") from error
        except OSError as error:
            raise CommandError(f"{file}: {error.strerror}") from error
        kinds = Counter(kind for puzzle in after for kind in (puzzle.solution.theme, grade_of(puzzle.solution)))
        self.stdout.write("\n".join(f"{kinds[kind]:6} {kind}" for kind in (*Theme, *GRADES)))
        self.stdout.write(f"{len(after):6} in all ({len(after) - len(before):+}), after {self.seconds:.0f} s of CPU")

    def _confirm(self, file: Path, puzzles: list[Puzzle], seed: int) -> None:
        again = tqdm(self._each(partial(confirmed, seed), puzzles), total=len(puzzles), leave=False, disable=None)
        _replace(file, [puzzle for puzzle in again if puzzle])

    def _add(self, file: Path, puzzles: list[Puzzle], count: int, seed: int, seconds: float) -> None:
        """Each is written as it is found, so a run that is stopped loses nothing."""
        _replace(file, puzzles)  # its last line may lack a newline
        held, found = len(puzzles), self._after(puzzles, seed)
        with file.open("ab", buffering=0) as lines, tqdm(total=count, initial=held, leave=False, disable=None) as bar:
            while held < count and self.seconds < seconds:
                if puzzle := next(found):
                    lines.write(lines_of([puzzle]))
                    held += 1
                    bar.update()

    def _after(self, puzzles: list[Puzzle], seed: int) -> Iterator[Puzzle | None]:
        """Each deal's puzzle or None, endlessly, from the first deal of this seed that the file has not reached."""

        def number_of(puzzle: Puzzle) -> int:
            return puzzle.source[1] if puzzle.source and puzzle.source[0] == seed else -1

        held, first = list(puzzles), max(map(number_of, puzzles), default=-1) + 1
        while True:
            start = first - first % DEALS_A_ROUND
            quota = quota_for(each for each in held if number_of(each) < start)
            for puzzle in self._each(partial(puzzle_in, seed, quota), range(first, start + DEALS_A_ROUND)):
                held += [puzzle] if puzzle else []
                yield puzzle
            first = start + DEALS_A_ROUND

    def _each(self, work: Callable[[T], Puzzle | None], tasks: Iterable[T]) -> Iterator[Puzzle | None]:
        for puzzle, seconds in self.run(partial(timed, work), tasks):
            self.seconds += seconds
            yield puzzle


@contextmanager
def _parallel_map(jobs: int) -> Iterator[Callable[..., Iterable[tuple[Puzzle | None, float]]]]:
    """A `map` that keeps the order, however many processes share the work."""
    if jobs == 1:
        yield map
        return
    deaf = (signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for this process, which then ends the others
    with multiprocessing.get_context("spawn").Pool(jobs, signal.signal, deaf) as pool:
        yield pool.imap


def _replace(file: Path, puzzles: list[Puzzle]) -> None:
    draft = file.with_name(f"{file.name}.new")
    draft.write_bytes(lines_of(puzzles))
    draft.replace(file)
