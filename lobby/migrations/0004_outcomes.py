from itertools import groupby, islice

from django.db import migrations


def outcomes_of(Outcome, match, people):
    last_in = {person.seat: person.player_id for person in people}
    for player_id, person in {person.player_id: person for person in people}.items():
        pair = person.seat % 2
        yield Outcome(
            player_id=player_id,
            match=match,
            partner_id=last_in.get((person.seat + 2) % 4),
            won=False if person.left else None if match.winner is None else match.winner == pair,
            sweeps=(match.sweeps_0, match.sweeps_1)[pair],
        )


def fill(apps, schema_editor):
    Participant, Outcome = apps.get_model("games", "Participant"), apps.get_model("lobby", "Outcome")
    database = schema_editor.connection.alias
    finished = Participant.objects.using(database).filter(ended_at__isnull=False, player__isnull=False)
    by_match = groupby(finished.select_related("match").order_by("match_id", "id").iterator(), lambda row: row.match)
    outcomes = (outcome for match, people in by_match for outcome in outcomes_of(Outcome, match, list(people)))
    while batch := list(islice(outcomes, 2000)):
        Outcome.objects.using(database).bulk_create(batch)


class Migration(migrations.Migration):
    dependencies = [("lobby", "0003_families_days_and_tournaments")]

    operations = [migrations.RunPython(fill)]
