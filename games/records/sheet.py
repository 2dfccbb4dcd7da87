"""A record's score, for programs and for people."""

import json
from collections.abc import Mapping

from games.rules import SEATS
from games.rules.house import RULES

from .printable import UNPRINTABLE, printable
from .proof import Proof
from .record import Record


def score_data(record: Record) -> dict[str, object]:
    match = record.match
    deals = [{"points": deal.points, "tricks": deal.tricks, "scored": deal.scored} for deal in match.results]
    return {"players": record.players, "deals": deals, "score": match.score.games, "winner": match.winner}


def json_line(data: Mapping[str, object], ascii_only: bool) -> str:
    line = json.dumps(data, ensure_ascii=ascii_only)
    return UNPRINTABLE.sub(lambda found: f"\\u{ord(found[0]):04x}", line)


def score_sheet(record: Record) -> str:
    match, rules = record.match, record.match.rules
    names = [printable(name or f"Seat {seat + 1}") for seat, name in enumerate(record.players)]
    pairs = [f"{names[pair]} and {names[pair + 2]}" for pair in (0, 1)]
    lines = [
        f"{pairs[0]} against {pairs[1]}" + (f", {record.date}" if record.date else ""),
        " ".join(f"{rule.tag}: {getattr(rules, rule.name)}." for rule in RULES if rule.in_lists),
        "",
        "Deal  Points   Tricks   Scored    Score   Shuffle",
    ]
    score = (0, 0)
    for number, (result, proof) in enumerate(zip(match.results, record.proofs, strict=True), 1):
        score = (score[0] + result.scored[0], score[1] + result.scored[1])
        columns = (result.points, result.tricks, result.scored, score)
        figures = "  ".join(f"{ours:>3}-{theirs:<3}" for ours, theirs in columns)
        lines.append(f"{number:>4}  {figures}  {_shuffle(proof)}")
    if match.winner is None:
        verdict = f"The match is unfinished, at {score[0]}-{score[1]}."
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
