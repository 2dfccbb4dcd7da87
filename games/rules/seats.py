"""Who sits where. The next seat is the player on your right."""

SEATS = (0, 1, 2, 3)


def next_seat(seat: int, steps: int = 1) -> int:
    return (seat + steps) % 4


def partner_of(seat: int) -> int:
    return next_seat(seat, 2)


def pair_of(seat: int) -> int:
    return seat % 2


def shuffler_for(dealer: int) -> int:
    return next_seat(dealer)


def cutter_for(dealer: int) -> int:
    return next_seat(dealer, -1)
