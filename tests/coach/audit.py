"""Puts all that the coach could say of seeded positions before the checker: for a test, and for a benchmark."""

import random
from collections import Counter
from itertools import permutations

from games.bots import beginner
from games.bots.coach.drawbacks import against
from games.bots.coach.knowledge import Candidate, Knowledge
from games.bots.coach.reasons import for_later_tricks, for_this_trick
from games.coach.sentences import sentence_for
from games.rules import HouseRules, Sweep
from tests.coach.checker import NAMES, is_true
from tests.coach.table import Table
from tests.playing import shuffled_deal

PAIRS_OF_CARDS = 8


def positions(deals, seed):
    """Every choice in each deal. Careful play leaves other voids and scores than careless play, so there is both."""
    for number in range(deals):
        rng = random.Random(f"{seed} {number}")
        deal, slips = shuffled_deal(rng, number % 4), rng.choice([0, 0.3, 1])
        rules = HouseRules(sweep=rng.choice(list(Sweep)))
        while not deal.is_over:
            yield deal, rules, rng
            card = rng.choice(deal.legal) if rng.random() < slips else beginner.choose(deal.view(deal.turn))
            deal = deal.play(deal.turn, card)


def table_of(deal, rules):
    return Table(deal.hands, deal.dealer, deal.turned, deal.played, rules.sweep == "tricks")


def audit(deals, seed):
    """How many positions there were, in how many each kind of remark was made, and the remarks that were false."""
    count, made, false = 0, Counter(), []
    for deal, rules, rng in positions(deals, seed):
        known, table = Knowledge(deal.view(deal.turn), rules), table_of(deal, rules)
        plays = [Candidate(known, card) for card in deal.legal]
        pairs = list(permutations(plays, 2))
        said = [(remark, None) for play in plays for remark in (*for_this_trick(play), *for_later_tricks(play))]
        for play, better in rng.sample(pairs, min(len(pairs), PAIRS_OF_CARDS)):
            said += [(remark, better.card) for remark in against(play, better)]
        for remark, rival in said:
            if not is_true(sentence := sentence_for(remark, NAMES), table, remark.card, rival):
                false.append((sentence, remark.card, rival, deal.hands, deal.turned, deal.played))
        made.update({remark.kind for remark, _ in said})
        count += 1
    return count, made, false
