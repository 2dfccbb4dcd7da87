"""Reads the coach's English, and says whether it is true. Like `table`, it imports nothing of the site's.

"Sure" must hold in every deal that fits what the seat has seen, and "may" in at least one.
"""

import re

from tests.coach.table import height, value

NAMES = ("Ana", "Bento", "Clara", "Duarte")
SUITS = {"spades": "S", "hearts": "H", "diamonds": "D", "clubs": "C"}
RANKS = {"ace": "A", "seven": "7", "king": "K", "jack": "J", "queen": "Q"}
BLANKS = {
    "NAME": f"(?P<name>{'|'.join(NAMES)})",
    "SUIT": f"(?P<suit>{'|'.join(SUITS)})",
    "CARD": rf"the (?P<rank>{'|'.join(RANKS)}|[2-6]) of (?P<of>{'|'.join(SUITS)})",
    "NUMBER": r"(?P<number>\d+)",
}


class Said:
    """A sentence about a card, with its blanks read. `rival` is the card that it is set against, if any."""

    def __init__(self, table, card, rival=None, *, name=None, suit=None, rank=None, of=None, number=None):
        self.t, self.card, self.rival = table, card, rival
        self.seat, self.suit = name and NAMES.index(name), SUITS.get(suit)
        self.other, self.number = rank and RANKS.get(rank, rank) + SUITS[of], number and int(number)
        self.trick = [*table.trick, (table.me, card)]
        self.led, self.winner, self.pot = (
            self.trick[0][1][1],
            table.winner(self.trick),
            value(*dict(self.trick).values()),
        )
        self.us, self.them = table.me % 2, 1 - table.me % 2
        self.leads, self.is_trump, self.wins = not table.trick, card[1] == table.trump, self.winner == table.me
        self.kept = [each for each in table.hand if each != card]

    def instead(self):
        return Said(self.t, self.rival)

    def ours(self):
        return self.t.is_sure(self.trick, self.us)

    def theirs(self):
        return self.t.is_sure(self.trick, self.them)

    def passes(self, pair, score):
        return self.t.is_sure(self.trick, pair) and self.t.points[pair] <= score < self.t.points[pair] + self.pot

    def may_pass(self, score):
        may_take_it = self.winner % 2 == self.us or self.t.may_beat(self.t.partner, self.trick)
        return may_take_it and self.t.points[self.us] <= score < self.t.points[self.us] + self.pot

    def has_nothing(self, pair):
        return not (self.t.tricks if self.t.sweep_by_tricks else self.t.points)[pair]

    def gets_something(self, pair):
        return self.has_nothing(pair) and self.t.is_sure(self.trick, pair) and (self.t.sweep_by_tricks or self.pot)

    def out(self, suit):
        return [each for each in self.t.unseen if each[1] == suit]

    def mine(self, suit):
        return [each for each in self.t.hand if each[1] == suit]

    def is_top(self, card):
        return all(height(each) <= height(card) for each in self.out(card[1]))

    def could_win(self):
        return any(Said(self.t, each).wins for each in self.t.legal)

    def dangers(self, seat=None):
        seats = [each for each in self.t.opponents if seat in (None, each) and self.winner % 2 == self.us]
        return [card for each in seats for card in self.t.may_beat(each, self.trick)]

    def trumps_in(self, cards):
        return self.led != self.t.trump and any(each[1] == self.t.trump for each in cards)

    def is_out_of_led(self, seat):
        return self.suit == self.led and self.t.is_out(seat, self.led)

    def partner_may_trump(self):
        return self.trumps_in(self.t.may_beat(self.t.partner, self.trick))

    def they_have_no_trumps(self):
        return all(self.t.is_out(seat, self.t.trump) for seat in self.t.opponents)

    def has_an_exposed_seven(self, cards):
        return "7" + self.suit in cards and "A" + self.suit in self.t.unseen

    def beats_the_trumps_out(self):
        return self.is_trump and self.is_top(self.card) and len(self.out(self.t.trump)) == self.number

    def is_trumped(self):
        return any(card[1] == self.t.trump for _, card in self.trick)


SURE = "This trick is sure to be your pair's"
LOST = "The opponents are sure to take this trick"
CLAIMS = {
    "It is the only card you can play.": lambda s: s.t.legal == [s.card],
    f"{SURE}, and it takes you past NUMBER points.": lambda s: s.passes(s.us, s.number),
    f"{SURE}. With it you reach 30, so the opponents cannot reach 91.": lambda s: s.passes(s.us, 29),
    f"{SURE}, and it stops the opponents' sweep.": lambda s: s.gets_something(s.us),
    f"{SURE}, so your sweep is still on.": lambda s: s.ours() and s.has_nothing(s.them),
    "No opponent can beat this card.": lambda s: s.wins and s.ours(),
    "No opponent can beat this card, so it brings home at least NUMBER points.": lambda s: (
        s.wins and s.ours() and s.pot == s.number
    ),
    "Cash your ace while no opponent is known to be out of SUIT.": lambda s: (
        s.leads and s.card == "A" + s.suit and all(s.t.may_have(seat, s.suit) for seat in s.t.opponents)
    ),
    "No other player has a higher card in SUIT.": lambda s: s.card[1] == s.suit and s.is_top(s.card),
    "Your partner is out of SUIT and may be able to trump.": lambda s: (
        s.is_out_of_led(s.t.partner) and s.partner_may_trump()
    ),
    "Your partner plays last, is out of SUIT, and may take this trick with a trump.": lambda s: (
        s.t.after_me[-1:] == [s.t.partner] and s.is_out_of_led(s.t.partner) and s.partner_may_trump()
    ),
    "Leading a trump draws one from each opponent who has any.": lambda s: (
        s.leads and s.is_trump and any(s.t.may_have(seat, s.t.trump) for seat in s.t.opponents)
    ),
    "NAME is out of SUIT and would have to spend a trump to take this trick.": lambda s: (
        s.is_out_of_led(s.seat) and s.trumps_in(s.dangers(s.seat))
    ),
    "This is your last card in SUIT, and you hold a trump for when that suit is led again.": lambda s: (
        s.mine(s.suit) == [s.card] and not s.is_trump and s.mine(s.t.trump) and len(s.out(s.suit)) > len(s.t.after_me)
    ),
    "This lead risks none of your points.": lambda s: s.leads and not value(s.card),
    "Your partner's trick is safe, so add points to it.": lambda s: (
        s.winner == s.t.partner and s.ours() and value(s.card)
    ),
    "Your partner is winning the trick so far, and this adds points to it.": lambda s: (
        s.winner == s.t.partner and value(s.card)
    ),
    "Your partner is winning the trick so far, and this card leaves it that way.": lambda s: s.winner == s.t.partner,
    "You are out of SUIT, and this trump beats the cards played so far.": lambda s: (
        s.suit == s.led and not s.mine(s.suit) and s.is_trump and s.wins
    ),
    "This beats the cards played so far.": lambda s: not s.leads and s.wins,
    "You cannot win this trick, and this card gives no points away.": lambda s: not s.could_win() and not value(s.card),
    "You cannot win this trick, and no card you can play gives away fewer points.": lambda s: (
        not s.could_win() and all(value(each) >= value(s.card) for each in s.t.legal)
    ),
    "This keeps your stronger card for a later trick.": lambda s: s.could_win() and not s.wins,
    "Your partner has yet to play, and these points are yours if your partner takes the trick.": lambda s: (
        value(s.card) and s.t.may_beat(s.t.partner, s.trick)
    ),
    "No simple rule here: the bot rates this card best.": lambda s: len(s.t.legal) > 1,
    "The ace of SUIT is still out, and this trick brings your seven safely home.": lambda s: (
        s.has_an_exposed_seven([s.card]) and s.ours()
    ),
    "NAME is out of SUIT too, but cannot beat this trump.": lambda s: (
        s.seat in set(s.t.after_me) & set(s.t.opponents)
        and s.is_out_of_led(s.seat)
        and s.trumps_in([s.card])
        and s.wins
        and not s.dangers(s.seat)
    ),
    "The opponents have no trumps left, and neither can beat this card.": lambda s: (
        s.they_have_no_trumps() and s.wins and s.ours()
    ),
    "Only NUMBER trump is still out, and this one beats it.": Said.beats_the_trumps_out,
    "This beats the NUMBER trumps that are still out.": Said.beats_the_trumps_out,
    "Your partner turned up CARD, and no opponent has a higher trump.": lambda s: (
        s.other == s.t.turned and s.other in s.t.truth[s.t.partner] and s.is_top(s.other)
    ),
    "The ace of SUIT has gone, so your seven is the top card of that suit.": lambda s: (
        s.card == "7" + s.suit and "A" + s.suit in s.t.played
    ),
    "The opponents have no trumps left, and your partner may be able to trump SUIT.": lambda s: (
        s.they_have_no_trumps() and s.suit == s.led and s.partner_may_trump()
    ),
    "This may draw out the ace of SUIT, which would make your seven the top card.": lambda s: (
        s.leads and s.led == s.suit and s.has_an_exposed_seven(s.kept)
    ),
    "This puts you on lead, and you hold CARD, which no other card of its suit can beat.": lambda s: (
        s.wins and s.ours() and s.t.partner not in s.t.after_me and s.other in s.kept and s.is_top(s.other)
    ),
    "NAME takes this trick and has to lead, so you play last to the next one.": lambda s: (
        len(s.trick) == 4 and s.kept and s.winner == s.seat == (s.t.me + 1) % 4
    ),
    "This keeps your seven back while the ace of SUIT is still out.": lambda s: (
        s.has_an_exposed_seven(s.kept) and "7" + s.suit in s.t.legal
    ),
    "If your pair takes this trick, you are past NUMBER points.": lambda s: s.may_pass(s.number),
    "If your pair takes this trick you reach 30, and the opponents cannot reach 91.": lambda s: s.may_pass(29),
    "You play last, and this takes a trick of NUMBER points.": lambda s: (
        len(s.trick) == 4 and s.wins and s.pot == s.number > 1
    ),
    "NAME is out of SUIT and may trump, so risk as few points as you can.": lambda s: (
        s.seat in s.t.opponents
        and s.is_out_of_led(s.seat)
        and s.trumps_in(s.t.may_beat(s.seat, s.trick))
        and value(s.card) == min(map(value, s.t.legal))
    ),
    "Your trump can wait: it may yet catch CARD.": lambda s: (
        [each for each in s.kept if each[1] in (s.t.trump, s.other[1])] == s.mine(s.t.trump)[:1] != []
        and s.mine(s.t.trump)[0] in s.t.legal
        and s.other[1] != s.t.trump
        and any(s.t.world(seat, s.other) for seat in s.t.opponents)
    ),
    "Each trump that you draw is one fewer that could take CARD from you.": lambda s: (
        s.leads and s.is_trump and not s.they_have_no_trumps() and s.other in s.kept and s.other[1] != s.t.trump
    ),
    "This leaves an opponent winning a trick that would take them past 60.": lambda s: (
        s.winner in s.t.opponents and 60 - s.pot < s.t.points[s.them] <= 60
    ),
    "This leaves an opponent winning a trick with NUMBER points in it.": lambda s: (
        s.winner in s.t.opponents and s.pot == s.number
    ),
    "This card is high enough, so you keep CARD.": lambda s: (
        s.wins and s.ours() and s.other in s.mine(s.card[1]) and height(s.other) > height(s.card)
    ),
    "This saves your trump for a later trick.": lambda s: (
        not s.is_trump and len(s.mine(s.t.trump)) == 1 and s.mine(s.t.trump)[0] in s.t.legal
    ),
    "This saves your trumps for later tricks.": lambda s: (
        not s.is_trump and len(s.mine(s.t.trump)) > 1 and s.mine(s.t.trump)[0] in s.t.legal
    ),
    f"{LOST}, and with this card it takes them past NUMBER.": lambda s: (
        s.passes(s.them, s.number) and not s.instead().passes(s.them, s.number)
    ),
    f"{LOST}, and that is the end of your sweep.": lambda s: (
        s.gets_something(s.them) and not s.instead().gets_something(s.them)
    ),
    f"{LOST}, and this card gives them NUMBER points.": lambda s: s.theirs() and value(s.card) == s.number > 1,
    "This leaves the opponents a trick of at least NUMBER points that you could have taken.": lambda s: (
        s.theirs() and s.instead().wins and s.instead().ours() and 1 < s.number == s.pot
    ),
    "NAME is out of SUIT, and can take this trick with CARD, the turned card.": lambda s: (
        s.is_out_of_led(s.seat) and s.other == s.t.turned and s.other in set(s.t.truth[s.seat]) & set(s.dangers(s.seat))
    ),
    "NAME is out of SUIT and may trump this trick.": lambda s: (
        s.is_out_of_led(s.seat) and s.trumps_in(s.dangers(s.seat))
    ),
    "NAME is out of SUIT too, and may have a higher trump.": lambda s: (
        s.is_out_of_led(s.seat) and s.is_trumped() and s.trumps_in(s.dangers(s.seat))
    ),
    "The ace of SUIT is still out, and an opponent may take your seven with it.": lambda s: (
        s.has_an_exposed_seven([s.card]) and "A" + s.suit in s.dangers()
    ),
    "Only NUMBER (?:card|cards) in SUIT (?:is|are) still out, so an opponent may trump this trick.": lambda s: (
        s.suit == s.led and len(s.out(s.suit)) == s.number and s.trumps_in(s.dangers())
    ),
    "Your partner's trick is not safe: NAME plays after you and may take it.": lambda s: (
        s.winner == s.t.partner and s.dangers(s.seat)
    ),
    "An opponent may beat this card with CARD.": lambda s: s.wins and s.other in s.dangers(),
    "This puts NUMBER points on a trick that may still be lost.": lambda s: (
        value(s.card) == s.number > value(s.rival) and not s.ours() and not s.theirs()
    ),
    "This puts NUMBER points on a trick that an opponent is winning.": lambda s: (
        value(s.card) == s.number > value(s.rival) and s.winner in s.t.opponents
    ),
    "This leaves an opponent winning the trick.": lambda s: (
        s.winner in s.t.opponents and s.instead().winner not in s.t.opponents
    ),
    "Your partner's trick was already safe, and this spends a trump on it.": lambda s: (
        s.is_trump and s.instead().winner == s.t.partner and s.instead().ours() and not s.instead().is_trump
    ),
    "This trick is safe, and you could have put NUMBER more (?:point|points) on it.": lambda s: (
        s.ours() and s.instead().ours() and value(s.rival) - value(s.card) == s.number > 0
    ),
    "A lower card was enough to make sure of this trick.": lambda s: (
        s.instead().ours() and s.rival[1] == s.card[1] and height(s.rival) < height(s.card)
    ),
    "This leaves your seven unguarded while the ace of SUIT is still out.": lambda s: (
        s.has_an_exposed_seven(s.kept) and sorted(s.mine(s.suit)) == sorted([s.card, "7" + s.suit])
    ),
    "This leaves CARD in your hand, where a higher trump may yet catch it.": lambda s: (
        s.other == s.rival
        and s.other in s.kept
        and s.other[1] == s.t.trump
        and any(
            s.t.world(seat, each)
            for seat in s.t.opponents
            for each in s.out(s.t.trump)
            if height(each) > height(s.other)
        )
    ),
    "The opponents have no trumps left, so this draws only your partner's.": lambda s: (
        s.leads and s.is_trump and s.they_have_no_trumps() and s.out(s.t.trump)
    ),
    "Your partner is out of SUIT, and this may draw a trump needed for that suit.": lambda s: (
        s.leads
        and s.is_trump
        and s.t.is_out(s.t.partner, s.suit)
        and s.t.may_have(s.t.partner, s.t.trump)
        and s.out(s.suit) + s.mine(s.suit)
    ),
    "This spends your last trump.": lambda s: s.mine(s.t.trump) == [s.card],
    "This was the top card left in SUIT, and you could have kept it for later.": lambda s: (
        max(s.out(s.suit) + s.mine(s.suit), key=height, default=None) == s.card and len(s.t.legal) > 1
    ),
    "This spends a trump on a trick with next to nothing in it so far.": lambda s: (
        s.is_trump and not s.leads and s.pot - value(s.card) <= 4
    ),
}


def _pattern(claim):
    return re.compile(re.sub("|".join(BLANKS), lambda blank: BLANKS[blank[0]], claim.replace(".", r"\.")))


_PATTERNS = {_pattern(claim): holds for claim, holds in CLAIMS.items()}


def is_true(sentence, table, card, rival=None):
    """A sentence that the checker does not know is not true."""
    for pattern, holds in _PATTERNS.items():
        if found := pattern.fullmatch(sentence):
            return card in table.legal and bool(holds(Said(table, card, rival, **found.groupdict())))
    return False
