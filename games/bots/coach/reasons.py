"""The reasons for a card, the most important first."""

from collections.abc import Iterable, Iterator

from games.rules import Card, card_points, rank_of, strength, suit_of

from .knowledge import Candidate
from .remarks import Reason, Remark

FAT_TRICK = 10
FEW_CARDS = 3


def for_this_trick(play: Candidate) -> Iterator[Remark]:
    known, card = play.known, play.card
    if len(known.view.legal) == 1:
        yield Remark(Reason.ONLY_CARD, card)
    if play.is_won:
        yield from _for_the_score(play)
        yield from _for_a_sure_trick(play)
    elif known.trick.cards and not play.is_lost:
        yield from _for_a_chance_at_the_score(play)
    if not known.trick.cards:
        yield from _for_a_trump_lead(play) if play.is_trump else _for_a_plain_lead(play)
    elif not play.is_best:
        yield from _for_a_lower_card(play)
    elif play.suit != play.led:
        yield Remark(Reason.TRUMP, card, play.led)
    else:
        if known.is_top(card):
            yield Remark(Reason.TOP_CARD, card, play.suit)
        yield Remark(Reason.TAKE_OVER, card)


def for_later_tricks(play: Candidate) -> Iterator[Remark]:
    known, card, legal = play.known, play.card, play.known.view.legal
    trumps, kept = known.held(known.trump), [other for other in known.view.hand if other != card]
    if play.is_best and play.is_won and known.trick.cards and known.trick.winner == known.partner:
        for winner in filter(known.is_top, kept):
            if card_points(winner) >= FAT_TRICK:
                yield Remark(Reason.TAKES_THE_LEAD, card, other=winner)
    highest = known.held(play.suit)[0]
    is_enough = known.trick.cards and play.is_best and play.is_won and highest != card
    if is_enough and (play.is_trump or known.is_top(highest)):
        yield Remark(Reason.KEEPS_HIGHER, card, other=highest)
    if known.trick.cards and not play.is_won and not play.points:
        for seven in filter(known.is_exposed_seven, legal):
            if suit_of(seven) == play.led:
                yield Remark(Reason.GUARDS_SEVEN, card, play.led)
    yield from _for_a_big_card_to_come(play)
    if known.held(play.suit) == [card] and trumps and not play.is_trump and len(known.out(play.suit)) > FEW_CARDS:
        yield Remark(Reason.MAKE_VOID, card, play.suit)
    if not play.is_ahead and any(map(known.trick.would_win, legal)):
        if not known.to_play and play.trick.winner == play.trick.leader and len(kept) <= FEW_CARDS:
            yield Remark(Reason.PLAYS_LAST, card, seat=play.trick.winner)
        if play.suit == play.led:
            yield Remark(Reason.KEEP_WINNER, card)
    if play.suit != play.led and not play.is_trump and trumps:
        yield Remark(Reason.KEEPS_TRUMPS, card, number=len(trumps))


def _for_a_big_card_to_come(play: Candidate) -> Iterator[Remark]:
    """Reasons about a plain ace or seven: protecting one's own, or keeping a trump for an opponent's."""
    known, card = play.known, play.card
    kept = [other for other in known.view.hand if other != card]

    def big(cards: Iterable[Card]) -> list[Card]:
        plain = (other for other in cards if suit_of(other) != known.trump and card_points(other) >= FAT_TRICK)
        return sorted(plain, key=card_points, reverse=True)

    if play.is_trump and not known.trick.cards and not known.they_have_no_trumps:
        for winner in filter(known.is_top, big(kept)):
            yield Remark(Reason.PROTECTS_WINNER, card, other=winner)
    if play.suit != play.led and not play.is_trump and len(known.held(known.trump)) == 1:
        for prey in big(known.view.unseen):
            if suit_of(prey) not in map(suit_of, kept) and any(known.may_hold(seat, prey) for seat in known.opponents):
                yield Remark(Reason.TRUMP_CAN_WAIT, card, other=prey)


def _for_a_chance_at_the_score(play: Candidate) -> Iterator[Remark]:
    """The trick may reach a score that matters. If we are not winning it, this card's points must be needed."""
    known, card = play.known, play.card

    def may_pass(score: int) -> bool:
        return play.passes(known.ours, score) and (play.is_ahead or known.ours + known.trick.points <= score)

    for score in filter(may_pass, (60, 90)):
        yield Remark(Reason.MAY_PASS, card, number=score)
    if may_pass(29) and known.theirs > 60:
        yield Remark(Reason.MAY_REACH_30, card)


def _for_the_score(play: Candidate) -> Iterator[Remark]:
    known, card = play.known, play.card
    if play.passes(known.ours, 60):
        yield Remark(Reason.WINS_DEAL, card)
    if play.passes(known.ours, 90):
        yield Remark(Reason.PASSES_90, card)
    if known.sweep_is_on(1 - known.pair) and play.breaks_a_sweep:
        yield Remark(Reason.STOPS_SWEEP, card)
    if play.passes(known.ours, 29) and known.theirs >= 45:
        yield Remark(Reason.REACHES_30, card)
    if known.sweep_is_on(known.pair):
        yield Remark(Reason.KEEPS_SWEEP, card)


def _for_a_sure_trick(play: Candidate) -> Iterator[Remark]:
    known, card, trumps_out = play.known, play.card, len(play.known.out(play.known.trump))
    if known.is_exposed_seven(card):
        yield Remark(Reason.SAVES_SEVEN, card, play.suit)
    if not play.is_best:
        return
    opponents = [seat for seat in known.to_play if seat != known.partner]
    if known.they_have_no_trumps:
        if opponents and play.led != known.trump:
            yield Remark(Reason.THEY_HAVE_NO_TRUMPS, card)
    elif known.trick.cards:
        for seat in opponents:
            if play.is_trump and known.may_trump(seat, play.led):
                yield Remark(Reason.OVER_THEIR_TRUMPS, card, play.led, seat)
    elif play.is_trump and known.is_top(card):
        yield Remark(Reason.TOP_TRUMP, card, number=trumps_out)
    if not known.to_play and play.trick.points:
        yield Remark(Reason.TAKES_IT_LAST, card, number=play.trick.points)
    elif known.trick.cards and play.trick.points >= FAT_TRICK:
        yield Remark(Reason.TAKES_POINTS, card, number=play.trick.points)
    yield Remark(Reason.SURE_WINNER, card)


def _for_a_trump_lead(play: Candidate) -> Iterator[Remark]:
    known, card, view = play.known, play.card, play.known.view
    if view.dealer == known.partner and known.out(known.trump)[:1] == [view.turned] and not known.is_top(card):
        yield Remark(Reason.LEADS_TO_TURNED_CARD, card, other=view.turned)
    if not known.they_have_no_trumps:
        yield Remark(Reason.DRAW_TRUMPS, card)
    yield from _for_any_lead(play)


def _for_a_plain_lead(play: Candidate) -> Iterator[Remark]:
    known, card, suit = play.known, play.card, play.suit
    if not any(known.is_out_of(seat, suit) for seat in known.opponents):
        if rank_of(card) == "A":
            yield Remark(Reason.CASH_ACE, card, suit)
        elif rank_of(card) == "7" and "A" + suit in known.view.played:
            yield Remark(Reason.CASH_SEVEN, card, suit)
    if known.may_trump(known.partner, suit):
        yield Remark(Reason.PARTNER_MAY_TRUMP, card, suit)
    elif (
        len(known.out(suit)) <= FEW_CARDS
        and known.they_have_no_trumps
        and any(known.may_hold(known.partner, trump, without=suit) for trump in known.out(known.trump))
    ):
        yield Remark(Reason.ONLY_PARTNER_MAY_TRUMP, card, suit)
    for seat in known.opponents:
        if known.may_trump(seat, suit) and play.points < FAT_TRICK:
            yield Remark(Reason.FORCE_TRUMP, card, suit, seat)
    yield from _for_any_lead(play)


def _for_any_lead(play: Candidate) -> Iterator[Remark]:
    known, card, held = play.known, play.card, play.known.held(play.suit)
    if known.is_top(card):
        yield Remark(Reason.TOP_CARD, card, play.suit)
    if known.is_exposed_seven(held[0]) and strength(card) < strength(held[0]) and len(held) > 2:
        yield Remark(Reason.FLUSHES_ACE, card, play.suit)
    if not play.points:
        yield Remark(Reason.EMPTY_LEAD, card)


def _for_a_lower_card(play: Candidate) -> Iterator[Remark]:
    known, card, legal = play.known, play.card, play.known.view.legal
    is_cheapest = play.points == min(map(card_points, legal))
    if is_cheapest and max(map(card_points, legal)) >= FAT_TRICK:
        for seat in known.to_play:
            if seat != known.partner and known.may_trump(seat, play.led) and play.beaters(seat):
                yield Remark(Reason.RISKS_LEAST, card, play.led, seat)
    if play.is_ahead:
        if play.points and (play.is_won or not is_cheapest):
            yield Remark(Reason.LOAD_SAFE if play.is_won else Reason.LOAD_HOPEFUL, card)
        yield Remark(Reason.LEAVE_TO_PARTNER, card)
        return
    if not play.is_lost and known.may_trump(known.partner, play.led):
        yield Remark(Reason.PARTNER_TRUMPS_LAST, card, play.led)
    if not any(map(known.trick.would_win, legal)):
        if not play.points:
            yield Remark(Reason.THROW_EMPTY, card)
        elif is_cheapest:
            yield Remark(Reason.THROW_CHEAPEST, card)
    if not is_cheapest and not play.is_lost:
        yield Remark(Reason.PARTNER_TO_PLAY, card)
