"""The matches that the two pairs now seated have won against each other, in a row of rematches."""

from games.rules import pair_of

from .state import TableState


def tally_of(table: TableState) -> tuple[int, int]:
    """It follows the people when the pairs change chairs, and starts afresh when a pair changes."""
    pairs = _pairs(table)
    if pairs == table.tally_pairs:
        return table.tally
    changed_chairs = {player: 1 - pair for player, pair in pairs.items()} == table.tally_pairs
    return table.tally[::-1] if changed_chairs else (0, 0)


def keep_tally(table: TableState, winner: int | None = None) -> None:
    first, second = tally_of(table)
    table.tally, table.tally_pairs = (first + (winner == 0), second + (winner == 1)), _pairs(table)


def _pairs(table: TableState) -> dict[int, int]:
    return {seat.person.id: pair_of(number) for number, seat in enumerate(table.seats) if seat.person}
