"""A tournament with no database, run as its organiser would."""

from random import Random

from lobby.tournaments.engine import changes, drawing, entries, results
from lobby.tournaments.engine.progress import TournamentProgress
from lobby.tournaments.engine.regulation import Contest
from lobby.tournaments.engine.standings import Result
from lobby.tournaments.engine.state import Entry, State, decode, encode


def possible_scores(regulation, chance):
    if regulation.total:
        first = chance.randint(0, regulation.total)
        return first, regulation.total - first
    top = regulation.matches if regulation.contest is Contest.FIRST_TO else regulation.target
    return (top, chance.randrange(top))[:: chance.choice((1, -1))]


class Hall:
    """Pairs are "P1", "P2" and so on, with those numbers as their ids."""

    def __init__(self, regulation, count, seed=1):
        self.state, self.chance = State("Test", regulation), Random(seed)
        entries.add(self.state, [Entry(name=f"P{number}") for number in range(1, count + 1)], self.chance)

    @property
    def progress(self):
        return TournamentProgress(self.state)

    def copy(self):
        return decode(encode(self.state))

    def draw(self):
        drawing.draw(self.state, self.chance)
        return self

    def logged(self, action, *args):
        """Do it, and return what the log would keep."""
        before = self.copy()
        action(self.state, *args)
        return changes.edits_between(before, self.state)

    def between(self, one, other):
        return [each for each in self.progress.encounters.values() if set(each.entries) == {one, other}][-1]

    def score(self, one, other, ours, theirs):
        encounter = self.between(one, other)
        scores = (ours, theirs) if encounter.entries[0] == one else (theirs, ours)
        return self.logged(results.enter, {encounter.key: Result(encounter.meeting, scores)})

    def play_round(self, scores=None):
        progress, entered = self.progress, {}
        for each in progress.rounds[progress.current_round]:
            if each.playable:
                drawn = scores(*each.meeting) if scores else possible_scores(self.state.regulation, self.chance)
                entered[each.key] = Result(each.meeting, drawn, through=0 if drawn[0] == drawn[1] else None)
        assert entered
        results.enter(self.state, entered)

    def play_stage(self, scores=None):
        while self.progress.current_round:
            self.play_round(scores)
        return self

    def play_out(self, scores=None):
        while not self.progress.finished:
            for level in self.progress.level_sets(hanging=True):
                drawing.rule_on(self.state, [line.entry for line in level])
            if self.progress.awaits_draw:
                self.draw()
            self.play_stage(scores)
        return self


def lower_number_wins(a, b):
    return (10, 5) if a < b else (5, 10)
