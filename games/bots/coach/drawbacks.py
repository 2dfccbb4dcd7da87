"""The drawbacks that a card has and a better card has not, the most important first."""

from collections.abc import Iterator

from games.rules import SUITS, strength, suit_of

from .knowledge import Candidate
from .reasons import FAT_TRICK, FEW_CARDS
from .remarks import Drawback, Remark

THIN_TRICK = 4


def against(play: Candidate, better: Candidate) -> Iterator[Remark]:
    if play.is_lost:
        yield from _against_a_lost_trick(play, better)
    elif play.is_won:
        yield from _against_a_won_trick(play, better)
    else:
        yield from _against_an_open_trick(play, better)
    if better.is_ahead and not play.is_ahead:
        yield from _against_staying_behind(play)
    yield from _against_later_tricks(play, better)


def _against_a_lost_trick(play: Candidate, better: Candidate) -> Iterator[Remark]:
    known, card = play.known, play.card
    for kind, score in ((Drawback.GIVES_DEAL, 60), (Drawback.GIVES_91, 90)):
        if play.passes(known.theirs, score) and not (better.is_lost and better.passes(known.theirs, score)):
            yield Remark(kind, card)
    if known.sweep_is_on(known.pair) and play.breaks_a_sweep and not (better.is_lost and better.breaks_a_sweep):
        yield Remark(Drawback.ENDS_SWEEP, card)
    if play.points > (better.points if better.is_lost else THIN_TRICK):
        yield Remark(Drawback.FEEDS, card, number=play.points)
    if better.is_won and play.trick.points:
        yield Remark(Drawback.LETS_GO, card, number=play.trick.points)


def _against_a_won_trick(play: Candidate, better: Candidate) -> Iterator[Remark]:
    if not better.is_won:
        return
    if play.is_trump and not better.is_trump and not better.is_best:
        yield Remark(Drawback.TRUMPS_PARTNER, play.card)
    if better.points > play.points and play.known.trick.cards:
        yield Remark(Drawback.MISSES_POINTS, play.card, number=better.points - play.points)
    if play.is_best and better.suit == play.suit and strength(better.card) < strength(play.card):
        yield Remark(Drawback.HIGHER_THAN_NEEDED, play.card)


def _against_an_open_trick(play: Candidate, better: Candidate) -> Iterator[Remark]:
    risks_more = play.points > better.points
    # If the better card runs the same danger, or gives the trick up, mention it only when this card risks more points.
    if risks_more or better.is_ahead:
        shared = set() if risks_more else {danger.kind for danger in _dangers(better)}
        yield from (danger for danger in _dangers(play) if danger.kind not in shared)
    if risks_more and not better.is_won:
        yield Remark(
            Drawback.RISKS_POINTS if play.is_ahead else Drawback.RISKS_POINTS_BEHIND, play.card, number=play.points
        )


def _against_staying_behind(play: Candidate) -> Iterator[Remark]:
    if play.passes(play.known.theirs, 60):
        yield Remark(Drawback.MAY_GIVE_DEAL, play.card)
    if play.trick.points >= FAT_TRICK:
        yield Remark(Drawback.LEAVES_FAT_TRICK, play.card, number=play.trick.points)
    yield Remark(Drawback.LEAVES_THEM_AHEAD, play.card)


def _dangers(play: Candidate) -> Iterator[Remark]:
    known, card, led, turned = play.known, play.card, play.led, play.known.view.turned
    for seat, cards in play.threats.items():
        if not known.is_out_of(seat, led):
            continue
        if turned in cards:
            yield Remark(Drawback.TURNED_CARD_WINS, card, led, seat, turned)
        is_trumped = suit_of(play.trick.best) == known.trump
        yield Remark(Drawback.MAY_BE_OVERTRUMPED if is_trumped else Drawback.MAY_BE_TRUMPED, card, led, seat)
    beaters = [other for other in known.view.unseen if any(other in cards for cards in play.threats.values())]
    higher = [other for other in beaters if suit_of(other) == led]
    if play.is_best and known.is_exposed_seven(card) and "A" + play.suit in beaters:
        yield Remark(Drawback.SEVEN_UNDER_ACE, card, play.suit)
    if play.is_best and higher and play.points:
        yield Remark(Drawback.MAY_BE_BEATEN, card, other=higher[0])
    if len(higher) < len(beaters) and 0 < len(known.out(led)) <= FEW_CARDS and suit_of(play.trick.best) == led:
        yield Remark(Drawback.SUIT_IS_SHORT, card, led, number=len(known.out(led)))
    for seat in play.threats if not play.is_best else ():
        yield Remark(Drawback.PARTNER_NOT_SAFE, card, seat=seat)
    if play.is_best and higher:
        yield Remark(Drawback.MAY_BE_BEATEN, card, other=higher[0])


def _against_later_tricks(play: Candidate, better: Candidate) -> Iterator[Remark]:
    known, card, held = play.known, play.card, play.known.held(play.suit)
    if len(held) == 2 and known.is_exposed_seven(held[0]) and card == held[1]:
        yield Remark(Drawback.BARES_SEVEN, card, play.suit)
    if play.is_trump and play.is_best and play.led != known.trump and better.is_trump and better.points > play.points:
        higher = [other for other in known.out(known.trump) if strength(other) > strength(better.card)]
        if any(known.may_hold(seat, other) for seat in known.opponents for other in higher):
            yield Remark(Drawback.STRANDS_TRUMP, card, other=better.card)
    spends_a_trump = play.is_trump and not better.is_trump
    if spends_a_trump and not known.trick.cards and not known.is_out_of(known.partner, known.trump):
        if known.they_have_no_trumps:
            yield Remark(Drawback.DRAWS_ONLY_PARTNER, card)
        for suit in SUITS:
            if known.may_trump(known.partner, suit) and (known.out(suit) or known.held(suit)):
                yield Remark(Drawback.DRAWS_PARTNER, card, suit)
    if spends_a_trump and len(held) == 1:
        yield Remark(Drawback.SPENDS_LAST_TRUMP, card)
    is_master = card == held[0] and known.is_top(card) and known.out(play.suit)
    if (
        is_master
        and (play.is_trump or known.trick.cards)
        and not (better.suit == play.suit and known.is_top(better.card))
    ):
        yield Remark(Drawback.SPENDS_TOP_CARD, card, play.suit)
    if spends_a_trump and known.trick.cards and known.trick.points <= THIN_TRICK:
        yield Remark(Drawback.SPENDS_TRUMP, card)
