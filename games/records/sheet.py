"""A record's score, for programs and for people."""

import json

from games.rules import SEATS, Score
from games.rules.house import RULES

from .errors import UNPRINTABLE, printable
from .proof import Proof
from .record import Record


def score_data(record: Record) -> dict[str, object]:
    match = record.match
    deals = [{"points": deal.points, "tricks": deal.tricks, "scored": deal.scored} for deal in match.results]
    data: dict[str, object] = {
        "players": record.players,
        "deals": deals,
        "score": match.score.counted(match.rules),
        "winner": match.winner,
    }
    if match.rules.deals is None:
        return data
    return {**data, "count": match.rules.count, "drawn": match.is_over and match.winner is None}


def json_line(data: object, ascii_only: bool) -> str:
    line = json.dumps(data, ensure_ascii=ascii_only)
    return UNPRINTABLE.sub(lambda found: f"\\u{ord(found[0]):04x}", line)


def score_sheet(record: Record) -> str:
    match, rules = record.match, record.match.rules
    names = [printable(name or f"Seat {seat + 1}") for seat, name in enumerate(record.players)]
    pairs = [f"{names[pair]} and {names[pair + 2]}" for pair in (0, 1)]
    lines = [
        f"{pairs[0]} against {pairs[1]}" + (f", {record.date}" if record.date else ""),
        " ".join(
            f"{rule.tag}: {getattr(rules, rule.name)}." for rule in RULES if rule.in_lists and rule.holds_in(rules)
        ),
        "",
        "Deal  Points   Tricks   Scored    Score   Shuffle",
    ]
    standing, score = Score(), (0, 0)
    for number, (result, proof) in enumerate(zip(match.results, record.proofs, strict=True), 1):
        standing = standing.after(result)
        score = standing.counted(rules)
        columns = (result.points, result.tricks, result.points if rules.counts_card_points else result.scored, score)
        figures = "  ".join(f"{ours:>3}-{theirs:<3}" for ours, theirs in columns)
        lines.append(f"{number:>4}  {figures}  {_shuffle(proof)}")
    if match.winner is None:
        verdict = f"The match is {'drawn' if match.is_over else 'unfinished'}, at {score[0]}-{score[1]}."
    else:
        verdict = f"{pairs[match.winner]} win {max(score)}-{min(score)}."
    return "\n".join([*lines, "", verdict])


def _shuffle(proof: Proof | None) -> str:
    """A deal is proved only for the seats whose secrets went into it."""
    if proof is None:
        return "no proof"
    seats = [str(seat + 1) for seat in SEATS if proof.secrets[seat + 1]]
    if not seats:
        return "unproved: only the server gave a secret"
    if len(seats) == len(SEATS):
        return "proved for every seat"
    return f"proved for {'seats' if len(seats) > 1 else 'seat'} {', '.join(seats)}"
