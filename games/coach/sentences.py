"""The coach's remarks in words. tests/coach/checker.py reads the English ones and checks that each is true."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from django.utils.translation import gettext, ngettext_lazy
from django.utils.translation import gettext_lazy as _

from games.bots.coach.remarks import OBVIOUS, Drawback, Reason, Remark
from games.rules import Card, rank_of, suit_of

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

_SUITS = {"C": _("clubs"), "D": _("diamonds"), "H": _("hearts"), "S": _("spades")}
# Each with its article, which in Portuguese follows the rank.
_CARDS = {
    "A": _("the ace of %(suit)s"),
    "7": _("the seven of %(suit)s"),
    "K": _("the king of %(suit)s"),
    "J": _("the jack of %(suit)s"),
    "Q": _("the queen of %(suit)s"),
}
_EMPTY_CARD = _("the %(rank)s of %(suit)s")
_HINT_WORDS = 22

SENTENCES: "dict[Reason | Drawback, StrOrPromise]" = {
    Reason.ONLY_CARD: _("It is the only card you can play."),
    Reason.WINS_DEAL: _("This trick is sure to be your pair's, and it takes you past 60 points."),
    Reason.SURE_WINNER: _("No opponent can beat this card."),
    Reason.CASH_ACE: _("Cash your ace while no opponent is known to be out of %(suit)s."),
    Reason.TOP_CARD: _("No other player has a higher card in %(suit)s."),
    Reason.PARTNER_MAY_TRUMP: _("Your partner is out of %(suit)s and may be able to trump."),
    Reason.DRAW_TRUMPS: _("Leading a trump draws one from each opponent who has any."),
    Reason.FORCE_TRUMP: _("%(name)s is out of %(suit)s and would have to spend a trump to take this trick."),
    Reason.MAKE_VOID: _("This is your last card in %(suit)s, and you hold a trump for when that suit is led again."),
    Reason.EMPTY_LEAD: _("This lead risks none of your points."),
    Reason.LOAD_SAFE: _("Your partner's trick is safe, so add points to it."),
    Reason.LOAD_HOPEFUL: _("Your partner is winning the trick so far, and this adds points to it."),
    Reason.LEAVE_TO_PARTNER: _("Your partner is winning the trick so far, and this card leaves it that way."),
    Reason.TRUMP: _("You are out of %(suit)s, and this trump beats the cards played so far."),
    Reason.TAKE_OVER: _("This beats the cards played so far."),
    Reason.THROW_EMPTY: _("You cannot win this trick, and this card gives no points away."),
    Reason.THROW_CHEAPEST: _("You cannot win this trick, and no card you can play gives away fewer points."),
    Reason.KEEP_WINNER: _("This keeps your stronger card for a later trick."),
    Reason.PARTNER_TO_PLAY: _(
        "Your partner has yet to play, and these points are yours if your partner takes the trick."
    ),
    Reason.JUDGEMENT: _("No simple rule here: the bot rates this card best."),
    Reason.PASSES_90: _("This trick is sure to be your pair's, and it takes you past 90 points."),
    Reason.REACHES_30: _(
        "This trick is sure to be your pair's. With it you reach 30, so the opponents cannot reach 91."
    ),
    Reason.STOPS_SWEEP: _("This trick is sure to be your pair's, and it stops the opponents' sweep."),
    Reason.KEEPS_SWEEP: _("This trick is sure to be your pair's, so your sweep is still on."),
    Reason.MAY_PASS: _("If your pair takes this trick, you are past %(number)s points."),
    Reason.MAY_REACH_30: _("If your pair takes this trick you reach 30, and the opponents cannot reach 91."),
    Reason.SAVES_SEVEN: _("The ace of %(suit)s is still out, and this trick brings your seven safely home."),
    Reason.OVER_THEIR_TRUMPS: _("%(name)s is out of %(suit)s too, but cannot beat this trump."),
    Reason.THEY_HAVE_NO_TRUMPS: _("The opponents have no trumps left, and neither can beat this card."),
    Reason.TOP_TRUMP: ngettext_lazy(
        "Only %(number)s trump is still out, and this one beats it.",
        "This beats the %(number)s trumps that are still out.",
        "number",
    ),
    Reason.TAKES_POINTS: _("No opponent can beat this card, so it brings home at least %(number)s points."),
    Reason.TAKES_IT_LAST: _("You play last, and this takes a trick of %(number)s points."),
    Reason.LEADS_TO_TURNED_CARD: _("Your partner turned up %(card)s, and no opponent has a higher trump."),
    Reason.CASH_SEVEN: _("The ace of %(suit)s has gone, so your seven is the top card of that suit."),
    Reason.ONLY_PARTNER_MAY_TRUMP: _(
        "The opponents have no trumps left, and your partner may be able to trump %(suit)s."
    ),
    Reason.FLUSHES_ACE: _("This may draw out the ace of %(suit)s, which would make your seven the top card."),
    Reason.PARTNER_TRUMPS_LAST: _("Your partner plays last, is out of %(suit)s, and may take this trick with a trump."),
    Reason.RISKS_LEAST: _("%(name)s is out of %(suit)s and may trump, so risk as few points as you can."),
    Reason.TAKES_THE_LEAD: _("This puts you on lead, and you hold %(card)s, which no other card of its suit can beat."),
    Reason.PLAYS_LAST: _("%(name)s takes this trick and has to lead, so you play last to the next one."),
    Reason.GUARDS_SEVEN: _("This keeps your seven back while the ace of %(suit)s is still out."),
    Reason.KEEPS_HIGHER: _("This card is high enough, so you keep %(card)s."),
    Reason.KEEPS_TRUMPS: ngettext_lazy(
        "This saves your trump for a later trick.", "This saves your trumps for later tricks.", "number"
    ),
    Reason.TRUMP_CAN_WAIT: _("Your trump can wait: it may yet catch %(card)s."),
    Reason.PROTECTS_WINNER: _("Each trump that you draw is one fewer that could take %(card)s from you."),
    Drawback.GIVES_DEAL: _("The opponents are sure to take this trick, and with this card it takes them past 60."),
    Drawback.GIVES_91: _("The opponents are sure to take this trick, and with this card it takes them past 90."),
    Drawback.ENDS_SWEEP: _("The opponents are sure to take this trick, and that is the end of your sweep."),
    Drawback.FEEDS: _("The opponents are sure to take this trick, and this card gives them %(number)s points."),
    Drawback.LETS_GO: _("This leaves the opponents a trick of at least %(number)s points that you could have taken."),
    Drawback.TURNED_CARD_WINS: _(
        "%(name)s is out of %(suit)s, and can take this trick with %(card)s, the turned card."
    ),
    Drawback.MAY_BE_TRUMPED: _("%(name)s is out of %(suit)s and may trump this trick."),
    Drawback.MAY_BE_OVERTRUMPED: _("%(name)s is out of %(suit)s too, and may have a higher trump."),
    Drawback.SEVEN_UNDER_ACE: _("The ace of %(suit)s is still out, and an opponent may take your seven with it."),
    Drawback.SUIT_IS_SHORT: ngettext_lazy(
        "Only %(number)s card in %(suit)s is still out, so an opponent may trump this trick.",
        "Only %(number)s cards in %(suit)s are still out, so an opponent may trump this trick.",
        "number",
    ),
    Drawback.PARTNER_NOT_SAFE: _("Your partner's trick is not safe: %(name)s plays after you and may take it."),
    Drawback.MAY_BE_BEATEN: _("An opponent may beat this card with %(card)s."),
    Drawback.RISKS_POINTS: _("This puts %(number)s points on a trick that may still be lost."),
    Drawback.RISKS_POINTS_BEHIND: _("This puts %(number)s points on a trick that an opponent is winning."),
    Drawback.MAY_GIVE_DEAL: _("This leaves an opponent winning a trick that would take them past 60."),
    Drawback.LEAVES_FAT_TRICK: _("This leaves an opponent winning a trick with %(number)s points in it."),
    Drawback.LEAVES_THEM_AHEAD: _("This leaves an opponent winning the trick."),
    Drawback.TRUMPS_PARTNER: _("Your partner's trick was already safe, and this spends a trump on it."),
    Drawback.MISSES_POINTS: ngettext_lazy(
        "This trick is safe, and you could have put %(number)s more point on it.",
        "This trick is safe, and you could have put %(number)s more points on it.",
        "number",
    ),
    Drawback.HIGHER_THAN_NEEDED: _("A lower card was enough to make sure of this trick."),
    Drawback.BARES_SEVEN: _("This leaves your seven unguarded while the ace of %(suit)s is still out."),
    Drawback.STRANDS_TRUMP: _("This leaves %(card)s in your hand, where a higher trump may yet catch it."),
    Drawback.DRAWS_ONLY_PARTNER: _("The opponents have no trumps left, so this draws only your partner's."),
    Drawback.DRAWS_PARTNER: _("Your partner is out of %(suit)s, and this may draw a trump needed for that suit."),
    Drawback.SPENDS_LAST_TRUMP: _("This spends your last trump."),
    Drawback.SPENDS_TOP_CARD: _("This was the top card left in %(suit)s, and you could have kept it for later."),
    Drawback.SPENDS_TRUMP: _("This spends a trump on a trick with next to nothing in it so far."),
}


def card_name(card: Card) -> str:
    return _CARDS.get(rank_of(card), _EMPTY_CARD) % {"rank": rank_of(card), "suit": _SUITS[suit_of(card)]}


def sentence_for(remark: Remark, names: Sequence[str]) -> str:
    """In the active language, with the names of the four seats."""
    words: dict[str, object] = {"suit": _SUITS.get(remark.suit or ""), "number": remark.number}
    if remark.seat is not None:
        words["name"] = names[remark.seat]
    if remark.other:
        words["card"] = card_name(remark.other)
    return SENTENCES[remark.kind] % words


def hint_in_words(card: Card, remarks: Sequence[Remark], names: Sequence[str]) -> str:
    """The card and its reasons, or only its best one if they are too long to read at a glance."""
    play = gettext("Play %(card)s.") % {"card": card_name(card)}
    whole = " ".join([play, *(sentence_for(remark, names) for remark in remarks)])
    best = min(remarks, key=lambda remark: remark.kind in OBVIOUS)
    return whole if len(whole.split()) <= _HINT_WORDS else f"{play} {sentence_for(best, names)}"


def reasons_view(remarks: Iterable[Remark], names: Sequence[str]) -> list[dict[str, str]]:
    """For a page: each sentence with the card that it speaks of."""
    return [{"card": remark.card, "text": sentence_for(remark, names)} for remark in remarks]
