from django.db import migrations


def name_the_entries(apps, _schema_editor):
    """A report named its side, 0 or 1. The higher goes first, so that no two rows are ever the same."""
    for report in apps.get_model("lobby", "ReportedResult").objects.order_by("-entry"):
        report.entry = report.result["entries"][report.entry]
        report.save(update_fields=["entry"])


def issue_links(apps, _schema_editor):
    series, links = apps.get_model("lobby", "Series"), apps.get_model("lobby", "EntryLink")
    for tournament in apps.get_model("lobby", "Tournament").objects.iterator(chunk_size=10):
        tournament.series = series.objects.create()
        tournament.save(update_fields=["series"])
        # Each entry that there has ever been, since undoing may bring one back. Its people are 3n, 3n + 1 and 3n + 2.
        entries = {person // 3 for person in tournament.entrants.values_list("person", flat=True)}
        links.objects.bulk_create(links(tournament=tournament, entry=entry) for entry in entries)


class Migration(migrations.Migration):
    dependencies = [("lobby", "0013_leagues")]

    operations = [migrations.RunPython(name_the_entries), migrations.RunPython(issue_links)]
