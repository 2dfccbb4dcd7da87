"""Every sentence with which a record is refused."""

from games.rules.marks import gettext_noop

# The file
TOO_LARGE = gettext_noop("This is over %(limit)s KB, which is too large to be a match record.")
NOT_TEXT = gettext_noop("Line %(line)s: this is not plain text. Save the record as a text file in UTF-8.")
NO_DEAL = gettext_noop('There is no deal in this text. A deal opens with a tag such as [Dealer "4"].')
SECOND_RECORD = gettext_noop("Line %(line)s: a second record starts here. Keep each match in a file of its own.")
STRAY_TEXT = gettext_noop("Line %(line)s: “%(text)s” is neither a tag nor a trick. A title goes above the tags.")

# Tags
BROKEN_TAG = gettext_noop('Line %(line)s: the tag in “%(text)s” cannot be read. A tag looks like [Dealer "4"].')
MISNAMED_TAG = gettext_noop(
    "Line %(line)s: there is no tag called “%(text)s”. If you mean %(tag)s, write that; if not, remove the tag."
)
REPEATED_TAG = gettext_noop("Line %(line)s: %(tag)s was already given another value on line %(first_line)s.")
TAG_BEFORE_DEALER = gettext_noop("Line %(line)s: %(tag)s must come after the Dealer tag that opens its deal.")
UNKNOWN_FORMAT = gettext_noop(
    "Line %(line)s: this record is in format “%(text)s”, and only formats 1 and 2 can be read."
)
BAD_CHOICE = gettext_noop("Line %(line)s: %(tag)s cannot be “%(text)s”. It must be one of these: %(choices)s.")
BAD_NUMBER = gettext_noop("Line %(line)s: %(tag)s cannot be “%(text)s”. It must be a number from 1 to %(highest)s.")
TARGET_AND_DEALS = gettext_noop("Line %(line)s: a match has either a Target or a number of Deals. Keep one of the two.")
COUNT_WITHOUT_DEALS = gettext_noop('Line %(line)s: Count needs the number of deals, in a tag such as [Deals "4"].')
BAD_DATE = gettext_noop("Line %(line)s: “%(text)s” is not a date. Write the year, month and day, as in 2026-12-25.")
AMBIGUOUS_DATE = gettext_noop("Line %(line)s: “%(text)s” could be %(one)s or %(other)s. Write the one that is meant.")

# The shape of a deal
TRICK_BEFORE_DEALER = gettext_noop(
    'Line %(line)s: this trick belongs to no deal. A deal opens with a tag such as [Dealer "4"].'
)
NO_TRUMP = gettext_noop('Line %(line)s, deal %(deal)s: the turned card is missing. Add a tag such as [Trump "2D"].')
SECOND_TRUMP = gettext_noop(
    "Line %(line)s, deal %(deal)s: this deal already has a Trump tag. A new deal opens with a Dealer tag."
)
BAD_TRUMP = gettext_noop(
    "Line %(line)s, deal %(deal)s: Trump must be the turned card, one of the forty, such as 2D. “%(card)s” is not."
)
TRICK_NUMBER = gettext_noop(
    "Line %(line)s, deal %(deal)s: trick %(trick)s should come next, but this one is numbered %(number)s."
)
TRICK_SIZE = gettext_noop(
    "Line %(line)s, deal %(deal)s, trick %(trick)s: a trick has four cards, and this one has %(count)s."
)
MISSING_CARD = gettext_noop(
    "Line %(line)s, deal %(deal)s, trick %(trick)s: this trick is one card short, and %(card)s is never played."
)
MISSING_TRICK = gettext_noop("Line %(line)s, deal %(deal)s: trick %(trick)s is missing. A deal has ten tricks.")
EXTRA_TRICK = gettext_noop(
    "Line %(line)s, deal %(deal)s: this deal already has its ten tricks. A new deal opens with a Dealer tag."
)

# Cards
NOT_A_CARD = gettext_noop(
    "Line %(line)s, deal %(deal)s, trick %(trick)s: “%(card)s” is not a card. Write its rank and then its suit, "
    "as in 7H or R♠."
)
NOT_IN_PACK = gettext_noop(
    "Line %(line)s, deal %(deal)s, trick %(trick)s: %(card)s is not in the pack, which has no eights, nines or tens."
)
MIXED_SUITS = gettext_noop(
    "Line %(line)s, deal %(deal)s, trick %(trick)s: %(card)s does not use this deal's suit letters, "
    "which are %(letters)s."
)
AMBIGUOUS_SUIT = gettext_noop(
    "Line %(line)s, deal %(deal)s: the C in %(card)s could be clubs (♣) or copas (♥). Write the suit's symbol."
)

# The rules
REPEATED_CARD = gettext_noop(
    "Line %(line)s, deal %(deal)s, trick %(trick)s: %(card)s was already played in trick %(first_trick)s, "
    "and %(missing)s is never played."
)
MUST_FOLLOW = gettext_noop(
    "Line %(line)s, deal %(deal)s, trick %(trick)s: seat %(seat)s plays %(card)s but must follow suit, "
    "since it still holds %(held)s, which it plays in trick %(later_trick)s."
)
TURNED_NOT_HELD = gettext_noop(
    "Line %(line)s, deal %(deal)s: the dealer, seat %(dealer)s, never held the turned card %(card)s. "
    "Seat %(seat)s plays it in trick %(trick)s."
)
WRONG_DEALER = gettext_noop(
    "Line %(line)s, deal %(deal)s: the deal passes to the next seat, so the dealer is seat %(dealer)s, "
    "not seat %(seat)s."
)
MATCH_WON = gettext_noop("Line %(line)s, deal %(deal)s: the match was already won in the deal before this one.")
MATCH_OVER = gettext_noop("Line %(line)s, deal %(deal)s: the Deals tag says that the match ends before this deal.")

# The proof
BAD_SECRET = gettext_noop("Line %(line)s, deal %(deal)s: %(tag)s must be 64 characters, each from 0 to 9 or a to f.")
PROOF_INCOMPLETE = gettext_noop("Line %(line)s, deal %(deal)s: the proof of the shuffle has no %(tag)s tag.")
WRONG_SECRET = gettext_noop("Line %(line)s, deal %(deal)s: the proof fails, because %(tag)s does not match its hash.")
WRONG_CARD = gettext_noop(
    "Line %(line)s, deal %(deal)s, trick %(trick)s: the proof fails, because its secrets do not give %(card)s "
    "to seat %(seat)s."
)
WRONG_TURNED = gettext_noop(
    "Line %(line)s, deal %(deal)s: the proof fails, because its secrets do not make %(card)s the turned card."
)
