"""Where the lobby hears of, or objects to, what happens at a table. The sender is always None."""

from django.dispatch import Signal

# Asked before anything is written: a receiver objects by raising RefusedError.
match_starting = Signal()
joining_strangers = Signal()  # player: Player, address: str (its key)

# Sent inside the transaction that stores the change.
match_ended = Signal()  # match: Match
seat_abandoned = Signal()  # match: Match, player_id: int; only when it let strangers down
table_changed = Signal()  # table: TableState, was: Kind; anything but a card, a shuffle or a deadline
