import random

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.utils.html import escape

from games.models import Match, Participant
from games.players.limits import Limit
from games.records import MAX_RECORD_BYTES, Record, read_record, write_record
from games.replays.importing import MOST_DEALS
from games.rules import Deal, HouseRules, Tie
from games.rules import Match as PlayedMatch
from tests.replays.samples import MATCH_RECORD, RECORDS, stored_match, use_up
from tests.world import sign_in_guest

pytestmark = pytest.mark.django_db

IMPORT = "/replays/import/"
WRONG = "\n" + MATCH_RECORD.replace("3. QH 3H", "3. QH JC", 1)


def upload(data):
    return {"file": SimpleUploadedFile("café.sueca", data)}


def downloaded(client, response):
    assert response.status_code == 302, response.text
    return client.get(response.url + "record/").text


def after_ties(count):
    """A match in which every tie doubles the one deal that is won."""
    won, tied = read_record(MATCH_RECORD).match.deals[:2]
    match = PlayedMatch(HouseRules(Tie.DOUBLE))
    for dealer, deal in enumerate([tied] * count + [won]):
        hands = [deal.hands[(seat - dealer + deal.dealer) % 4] for seat in range(4)]
        match = match.add(Deal.from_hands(hands, dealer % 4, deal.turned).play_all(deal.played))
    return write_record(Record(match))


@pytest.mark.parametrize("name", ["match.sueca", "proved.sueca"])
def test_a_record_comes_back_as_it_went_in_whether_pasted_or_sent_as_a_file(client, name):
    text = (RECORDS / name).read_text(encoding="utf-8")
    expected = write_record(read_record(text))

    for sent in ({"text": text.replace("\n", "\r\n")}, upload(text.encode("utf-16"))):
        assert downloaded(client, client.post(IMPORT, sent)) == expected


def test_a_downloaded_match_is_imported_as_it_was(world, client):
    match = stored_match([world.player("Ana"), None, None, None])
    match.deals.filter(number=1).update(by_bot=match.deals.first().hands[:8])
    record = client.get(f"/replays/{match.replay_id}/record/").text

    assert downloaded(client, client.post(IMPORT, {"text": record})) == record


def test_an_import_is_unlisted_marked_and_tied_to_nobodys_results(world, client):
    sign_in_guest(client, world.player("Ana"))

    page = client.post(IMPORT, {"text": MATCH_RECORD}, follow=True)

    match = Match.objects.get()
    assert "Imported: it counts in nobody’s results." in page.text
    assert (match.origin, match.unlisted, match.rated) == ("imported", True, False)
    assert not Participant.objects.filter(player__isnull=False).exists()
    assert match.replay_id in client.get(IMPORT).text
    assert match.replay_id not in Client().get(IMPORT).text
    assert f"?player={match.importer_id}&amp;replay=" in Client().get(f"/replays/{match.replay_id}/").text


def test_names_are_tidied_and_cut_to_length(client):
    names = ("  Ana \u202e Sá ", "Maria da Conceição Albuquerque", "\u200b", None)
    record = write_record(Record(read_record(MATCH_RECORD).match, names))

    sides = client.post(IMPORT, {"text": record}, follow=True).context["sides"]

    assert [sitter.name for side in sides for sitter in side.sitters] == [
        "Ana Sá",
        "Seat 3",
        "Maria da Conceição A",
        "Seat 4",
    ]


@pytest.mark.parametrize("as_file", [False, True])
def test_a_wrong_record_is_refused_with_its_line_and_cause_and_stays_in_the_box(client, as_file):
    line = WRONG.split("\n").index("3. QH JC KH 7H") + 1

    response = client.post(IMPORT, upload(WRONG.encode("cp1252")) if as_file else {"text": WRONG})

    assert response.status_code == 400
    assert f"Line {line}, deal 1, trick 3: JC was already played" in response.text
    assert "<pre>3. QH JC KH 7H</pre>" in response.text
    assert f">\n{escape(WRONG)}</textarea>" in response.text
    assert not Match.objects.exists()


def test_after_a_second_refused_upload_the_box_holds_that_file(client):
    response = client.post(IMPORT, {**upload(WRONG.encode()), "text": "The first file"})

    assert f">\n{escape(WRONG)}</textarea>" in response.text


@pytest.mark.parametrize(
    "sent",
    [
        dict,
        lambda: {"text": " \n"},
        lambda: {"text": "a\0b"},
        lambda: {"text": "<script>alert(1)</script>"},
        lambda: upload(b""),
        lambda: upload(random.Random(1).randbytes(3000)),
        lambda: upload(b"\xff\xfe\x00\xd8"),
    ],
)
def test_what_is_no_record_gets_a_message(client, sent):
    response = client.post(IMPORT, sent())

    assert response.status_code == 400
    assert "import-error" in response.text or "errorlist" in response.text
    assert "<script>alert" not in response.text


@pytest.mark.parametrize(("size", "status"), [(MAX_RECORD_BYTES + 1, 400), (12 * MAX_RECORD_BYTES, 413)])
@pytest.mark.parametrize("as_file", [False, True])
def test_more_than_256_kb_is_refused(client, size, status, as_file):
    data = MATCH_RECORD.encode().ljust(size)

    response = client.post(IMPORT, upload(data) if as_file else {"text": data.decode()})

    assert response.status_code == status
    assert "at most 256 KB" in response.text.partition('id="import-error"')[2].partition("</div>")[0]


def test_a_record_of_exactly_256_kb_is_read(client):
    assert client.post(IMPORT, upload(MATCH_RECORD.encode().ljust(MAX_RECORD_BYTES))).status_code == 302


def test_a_post_from_another_site_is_refused():
    assert Client(enforce_csrf_checks=True).post(IMPORT, {"text": MATCH_RECORD}).status_code == 403


def test_doubled_ties_can_score_more_than_a_column_holds(client):
    page = client.post(IMPORT, {"text": after_ties(MOST_DEALS - 1)}, follow=True)

    assert max(page.context["replay"]["scores"][-1]["score"]) == 2 ** (MOST_DEALS - 1)
    assert Match.objects.get().deals.count() == MOST_DEALS


def test_hundreds_of_tied_deals_are_refused_with_the_reason(client):
    response = client.post(IMPORT, {"text": after_ties(200)})

    assert "This record has 201 deals. A replay holds at most 100." in response.text
    assert not Match.objects.exists()


def test_imports_are_limited_without_counting_a_typists_slips_or_losing_the_text(world, client):
    ana = world.player("Ana")
    sign_in_guest(client, ana)
    use_up(Limit.IMPORTS, ana, leaving=2)

    assert [client.post(IMPORT, {"text": WRONG}).status_code for _ in range(3)] == [400] * 3
    assert client.post(IMPORT, {"text": WRONG.ljust(20_000)}).status_code == 400
    assert client.post(IMPORT, {"text": MATCH_RECORD}).status_code == 302
    refused = client.post(IMPORT, {"text": MATCH_RECORD})

    assert refused.status_code == 429
    assert escape(MATCH_RECORD) in refused.text
