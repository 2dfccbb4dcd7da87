"""What a tournament's parts are called, and its regulation in sentences."""

from string import ascii_uppercase

from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext, ngettext, pgettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from games.tables.house_rules import rules_in_full

from .engine.draws import NOBODY
from .engine.progress import Encounter, TournamentProgress
from .engine.regulation import Contest, Format, Regulation, Venue
from .engine.standings import By, Result, Standing, TieBreak
from .engine.state import Stage, State, When

_NEAR_DAYS = 180

FORMATS = {
    Format.ALL_PLAY_ALL: _("All play all"),
    Format.GROUPS: _("Groups, then a knockout"),
    Format.KNOCKOUT: _("Knockout"),
}
VENUES = {
    Venue.HALL: _("With real cards"),
    Venue.ONLINE: pgettext_lazy("a tournament is played", "Online"),
    Venue.DUPLICATE: _("Online, with the same deals at every table (duplicate)"),
}
TIEBREAKS = {
    TieBreak.HEAD_TO_HEAD: _("Head to head"),
    TieBreak.WINS: _("Encounters won"),
    TieBreak.SCORED: _("Most scored"),
    TieBreak.CONCEDED: _("Least conceded"),
    TieBreak.DIFFERENCE: _("Best difference"),
    TieBreak.BEST: _("Best score in one encounter"),
    TieBreak.GAME_POINTS: _("Game points in the series"),
    TieBreak.PLAY_OFF: _("Play-off"),
    TieBreak.RULING: _("The organiser's order"),
}
_IN_A_SERIES = {TieBreak.SCORED: _("Most matches won"), TieBreak.CONCEDED: _("Fewest matches lost")}


def label(state: State, entry: int | None) -> str:
    """The entry's name, or dots if it has been deleted (the log may still mention it)."""
    return state.entries[entry].label if entry in state.entries else "…"


def group_title(group: int) -> str:
    lap, letter = divmod(group, len(ascii_uppercase))
    return gettext("Group %(letter)s") % {"letter": ascii_uppercase[letter] * (lap + 1)}


def round_title(progress: TournamentProgress, round_id: int) -> str:
    round_ = progress.state.rounds[round_id]
    if round_.stage is Stage.GROUPS:
        return gettext("Round %(number)s") % {"number": round_.number}
    if round_.stage is Stage.PLAY_OFF:
        return gettext("Play-off %(number)s") % {"number": round_.number}
    size = sum(not each.pairing.for_third for each in progress.rounds[round_id])
    named = {
        1: pgettext("round", "Final"),
        2: gettext("Semi-finals"),
        4: gettext("Quarter-finals"),
        8: gettext("Last 16"),
    }
    return named.get(size) or gettext("Last %(count)s") % {"count": 2 * size}


def title_of(progress: TournamentProgress, encounter: Encounter) -> str:
    return gettext("Third place") if encounter.pairing.for_third else round_title(progress, encounter.pairing.round)


def result_in_words(state: State, result: Result) -> str:
    first, second = (label(state, entry) for entry in result.entries)
    text = f"{first} {result.scores[0]}–{result.scores[1]} {second}"
    if any(result.absent):
        return gettext("%(result)s (no-show)") % {"result": text}
    if result.through is not None:
        return gettext("%(result)s (%(name)s goes through)") % {"result": text, "name": (first, second)[result.through]}
    return f"{text} ({result.games[0]}–{result.games[1]})" if result.games else text


def when_in_words(when: When) -> str:
    """The year is named only for a day that is far off."""
    if when.postponed:
        return gettext("Postponed")
    near = when.day and abs((when.day - timezone.localdate()).days) < _NEAR_DAYS
    day = date_format(when.day, "D j M" if near else "D j M Y") if when.day else ""
    moment = ", ".join(filter(None, (day, f"{when.time:%H:%M}" if when.time else "")))
    return " · ".join(filter(None, (moment, when.place)))


def meeting_in_words(state: State, entries: tuple[int | None, int | None]) -> str:
    """None is a side that is not known yet."""
    names = [label(state, entry) for entry in entries if entry]
    if not names:
        return gettext("who plays is still open")
    if len(names) == 1:
        text = gettext("%(name)s has a bye") if NOBODY in entries else gettext("%(name)s waits for its opponents")
        return text % {"name": names[0]}
    return gettext("%(one)s against %(other)s") % {"one": names[0], "other": names[1]}


def tiebreak_name(tiebreak: TieBreak, regulation: Regulation) -> str:
    return str((TIEBREAKS | _IN_A_SERIES if regulation.series else TIEBREAKS)[tiebreak])


def tiebreaks_in_words(standing: Standing, regulation: Regulation) -> str:
    """The tie-breaks that separated an entry from others with the same points."""
    steps = [f"{tiebreak_name(step.tiebreak, regulation)}: {step.figure}" for step in standing.steps]
    return " · ".join([*steps, gettext("Shares the place")] if standing.shared and standing.played else steps)


def regulation_in_brief(regulation: Regulation) -> str:
    """The format, and what an encounter is."""
    if regulation.series:
        contest = _series_in_words(regulation)
    elif deals := regulation.house_rules.deals:
        contest = ngettext("%(count)s deal.", "%(count)s deals.", deals) % {"count": deals}
    else:
        contest = gettext("Matches to %(target)s.") % {"target": regulation.target}
    return f"{FORMATS[regulation.format]}. {contest}"


def regulation_in_words(regulation: Regulation) -> list[str]:
    sentences = [f"{FORMATS[regulation.format]}. {VENUES[regulation.venue]}."]
    if regulation.format is Format.GROUPS:
        text = gettext("Groups have about %(size)s pairs. Going through from each: %(count)s.")
        sentences.append(text % {"size": regulation.group_size, "count": regulation.qualifiers})
    if regulation.format is not Format.KNOCKOUT and regulation.legs > 1:
        sentences.append(gettext("Pairs meet twice."))
    if regulation.format is not Format.ALL_PLAY_ALL and regulation.redraw:
        sentences.append(gettext("The knockout is drawn again for each round."))
    if regulation.format is not Format.ALL_PLAY_ALL and regulation.third_place:
        sentences.append(gettext("Third place is played for."))
    if regulation.series:
        sentences.append(_series_in_words(regulation))
    sentences += rules_in_full(regulation.house_rules)
    if regulation.duplicate:
        sentences += (
            gettext(
                "In each deal a pair scores 60, plus what it took over the average of the others who held its cards."
            ),
            gettext("If no other table holds them, it is compared with club bots."),
        )
    if regulation.format is not Format.KNOCKOUT:
        sentences += _ranking_in_words(regulation)
    text = gettext("A pair that is not there after %(minutes)s min loses %(score)s–0.")
    return [*sentences, text % {"minutes": regulation.grace, "score": regulation.walkover_score}]


def _series_in_words(regulation: Regulation) -> str:
    count = regulation.matches
    if regulation.contest is Contest.FIRST_TO:
        text = ngettext(
            "An encounter goes to the first pair to win %(count)s match.",
            "An encounter goes to the first pair to win %(count)s matches.",
            count,
        )
    else:
        text = ngettext("An encounter is %(count)s match.", "An encounter is %(count)s matches.", count)
    return text % {"count": count}


def _ranking_in_words(regulation: Regulation) -> list[str]:
    ranking = regulation.ranking
    worth = {"win": ranking.win, "draw": ranking.draw, "loss": ranking.loss, "no_show": ranking.no_show}
    sentences = [
        gettext("Pairs are ranked by the sum of their scores.")
        if ranking.by is By.POINTS
        else gettext("A win is worth %(win)s, a draw %(draw)s, a loss %(loss)s and a no-show %(no_show)s.") % worth
    ]
    if ranking.tiebreaks:
        order = ", ".join(tiebreak_name(tiebreak, regulation).lower() for tiebreak in ranking.tiebreaks)
        sentences.append(gettext("Tie-breaks, in order: %(order)s.") % {"order": order})
    return sentences
