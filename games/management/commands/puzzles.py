import math
import multiprocessing
import signal
from argparse import ArgumentParser
from collections import Counter
from collections.abc import Callable, Generator, Iterable
from contextlib import ExitStack, closing, suppress
from functools import partial
from itertools import count as numbers_from
from itertools import islice
from pathlib import Path
from typing import Any, TypeVar

from django.core.management.base import BaseCommand, CommandError
from msgspec import DecodeError
from tqdm import tqdm

from games.coach.puzzles.making import confirmed, puzzle_in, timed
from games.coach.puzzles.puzzle import Puzzle, Theme, lines_of, read_puzzles

T = TypeVar("T")

_TASKS_AT_ONCE = 500  # a pool takes in all that it is given, and the deals never end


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
        self.jobs, self.seconds = jobs, 0.0
        try:
            before = list(read_puzzles(file).values()) if file.exists() or options["confirm"] else []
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
        themes = Counter(puzzle.solution.theme for puzzle in after)
        self.stdout.write("\n".join(f"{themes[theme]:6} {theme}" for theme in Theme))
        self.stdout.write(f"{len(after):6} in all ({len(after) - len(before):+}), after {self.seconds:.0f} s of CPU")

    def _confirm(self, file: Path, puzzles: list[Puzzle], seed: int) -> None:
        again = tqdm(self._each(partial(confirmed, seed), puzzles), total=len(puzzles), leave=False, disable=None)
        _replace(file, [puzzle for puzzle in again if puzzle])

    def _add(self, file: Path, puzzles: list[Puzzle], count: int, seed: int, seconds: float) -> None:
        """Each is written as it is found, so a run that is stopped loses nothing."""
        last = max((each.source[1] for each in puzzles if each.source and each.source[0] == seed), default=-1)
        _replace(file, puzzles)  # its last line may lack an end
        held = len(puzzles)
        with (
            file.open("ab", buffering=0) as lines,
            tqdm(total=count, initial=held, leave=False, disable=None) as bar,
            closing(self._each(partial(puzzle_in, seed), numbers_from(last + 1))) as found,
        ):
            while held < count and self.seconds < seconds:
                if puzzle := next(found):
                    lines.write(lines_of([puzzle]))
                    held += 1
                    bar.update()

    def _each(self, work: Callable[[T], Puzzle | None], tasks: Iterable[T]) -> Generator[Puzzle | None, None, None]:
        """In order, however many processes share the work."""
        with ExitStack() as stack:
            run: Callable[..., Iterable[tuple[Puzzle | None, float]]] = map
            if self.jobs > 1:
                deaf = (signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for this process, which then ends the others
                run = stack.enter_context(
                    multiprocessing.get_context("spawn").Pool(self.jobs, signal.signal, deaf)
                ).imap
            left = iter(tasks)
            while some := list(islice(left, _TASKS_AT_ONCE)):
                for puzzle, seconds in run(partial(timed, work), some):
                    self.seconds += seconds
                    yield puzzle


def _replace(file: Path, puzzles: list[Puzzle]) -> None:
    draft = file.with_name(f"{file.name}.new")
    draft.write_bytes(lines_of(puzzles))
    draft.replace(file)
