"""Playing deals against par, whatever the weights choose."""

from games.bots import Level, choose
from games.models import Par
from games.rules import CLASSIC
from games.tables.actions import playing
from games.tables.sources import GivenPacks, Pack
from games.tables.state import Phase
from games.tables.store import change_table

# Seat 0 leads the first deal.
PACKS = GivenPacks(tuple(Pack.from_secret(digit * 64) for digit in "123"), first_dealer=3)


def as_club(view, rules=CLASSIC):
    return choose(Level.CLUB, view, rules)


def unlike_club(view, rules=CLASSIC):
    return next((card for card in view.legal if card != as_club(view, rules)), view.legal[0])


def play_deal(table, style=as_club, until=40):
    """The person in seat 0 plays in that style, until so many cards of the deal are down."""
    table.play_until(lambda state: state.match.phase is Phase.PLAYING)
    while len((state := table.state).match.deal.played) < until:
        position = state.match.deal.position
        if position.turn == 0 and (person := state.seats[0].person):
            card = style(position.view(0), state.match.rules)
            change_table(table.id, lambda now: playing.play_card(now, person, card, now.version))  # noqa: B023
        else:
            table.step()
    return table


def judge_all(world):
    for key in Par.objects.filter(due_at__isnull=False).values_list("pk", flat=True):
        world.run("par", str(key))
