"""Clear-cut positions for each thing that a partner expects. Hearts are trumps, and seat 0 led first."""

# What is expected: the cards so far, the hand, and the cards that a good player might choose.
EXPECTED = {
    "cash a plain ace early": ("", "AC 5C 3C KS 5S 4S QD 4D 3D 4H", "AC"),
    "cash the ace before the seven": ("", "AC 7C 3C KS 5S 4S QD 4D 3D 4H", "AC"),
    "lead no ace into an opponent's void": (
        "2C 3H 3C 4C / 2S 3S 4S AS",
        "AC 5C 6S 5S 6D 4D 3D 4H",
        "5C 5S 3D 4H",
    ),
    "lead no seven while its ace is out": ("", "7C 5C 3C 7S 5S 4S 7D 4D 3D 4H", "3C 4S 3D 4H"),
    "feed no seven to a trick that may be lost": ("3C", "7C 5C 4C KS 5S 4S QD 4D 3D 4H", "4C"),
    "feed no seven to the ace": ("AC", "7C 5C KS 5S 4S QD 4D 3D 5H 4H", "5C"),
    "load partner's safe trick": ("3C AC 4C", "7C 5C KS 5S 4S QD 4D 3D 5H 2H", "7C"),
    "load partner's trump with a king": ("3C 5H 4C", "KC 5C 2C 5S 4S QD 4D 3D 4H 2H", "KC"),
    "load partner's trick rather than trump it": ("3C AC 4C", "7S 5S 4S 6D 5D 4D 3D 5H 4H 2H", "7S"),
    "do not overtake partner": ("3H 7H 4H", "AH 2H KS 5S 4S QD 4D 3D 5C 4C", "2H"),
    "throw an empty card on a lost trick": ("3C 4C AC", "KC JC 5C KS 5S 4S QD 4D 3D 2H", "5C"),
    "throw an empty card when out of the suit": ("3C 4C AH", "AS KS 5S 7D QD 4D 3D 5H 4H 2H", "5S 3D"),
    "trump a fat trick, and no higher than needed": ("AC 4C KC", "KS 5S 4S 3S QD 4D 3D AH 5H 2H", "2H"),
    "overtrump no higher than needed": ("AC 7C 4H", "KS 5S 4S 3S QD 4D 3D AH 5H 2H", "5H"),
    "lead a suit that partner can trump": (
        "2C AC 3H 4C / 3S 4S AS 2S",
        "5C 3C KS JS 5S QD 6D 4D",
        "3C",
    ),
    "draw no trumps while partner is trumping": (
        "2C AC 3H 4C / 3S 4S AS 5S",
        "6C 5C 3C 6D 4D AH 5H 4H",
        "3C 4D",
    ),
    "win with a seven once its ace has gone": (
        "3C 4C 2C AC / 3S AS 4S 5S / 6C KC",
        "7C 5C KS JS KD JD 5H 4H",
        "7C",
    ),
    "take the trick that makes 61": (
        "AC 3C 7C 4C / AS 3S 7S 4S / AD 3D 2D 4D / 5C 6C KC QC / 5S 6S 2S JS / KD",
        "7D 5D 2C 5H 4H",
        "7D",
    ),
    "of equal empty cards throw the lowest": ("3C 4C AC", "6C 5C 2C KS 5S 4S QD 4D 3D 2H", "2C"),
    "of equal honours give the opponents the smaller": ("3C 4C AC", "KC JC QC KS 5S 4S QD 4D 3D 2H", "QC"),
    "of equal honours give partner the bigger": ("3C AC 4C", "KC JC QC KS 5S 4S QD 4D 3D 2H", "KC"),
}
