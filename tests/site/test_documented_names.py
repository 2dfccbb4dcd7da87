"""The Python names and the addresses that a release's user docs show. Programs and bookmarks rely on them."""

import pytest
from django.urls import resolve

from games import records
from games.bots import CLUB_VERSION, Level, choose
from games.rules import PACK, Deal
from tests.site.keep_release import RELEASES

ADDRESSES = """
    / /account/ /admin/ /avoid/ /daily/ /form/ /healthz /j/CODE /lobby/ /pair/CODE /par/ID/1/ /play/bots/ /play/friends/
    /play/online/ /play/pair/ /play/public/ /privacy/ /puzzles/ /puzzles/ID/ /puzzles/next/ /puzzles/today/ /queue/
    /queue/cancel/ /replays/ /replays/ID/ /replays/ID/record/ /replays/import/ /t/ID/ /t/ID/carry/ /t/ID/invite/
    /tables/ /tournaments/ /alerts/ /host/ /pad/ /play/device/matches/
"""
# The site gave these out, and people keep them.
SHARED_LINKS = "/carry/CODE /desk/CODE /entrant/CODE /t/ID/calendar.ics /tournaments/ID/"
SHARED_LINKS += " /member/CODE /entry/CODE /founder/CODE /tournaments/ID/calendar.ics"


@pytest.mark.parametrize("address", f"{ADDRESSES} {SHARED_LINKS}".split())
def test_an_address_has_a_view(address):
    assert callable(resolve(address.replace("ID", "k7m2p9qrst").replace("CODE", "k7m2p9qrstvwxyz2")).func)


def test_a_record_is_read_and_written():
    record = records.read_record((RELEASES / "1.0" / "match.sueca").read_bytes())
    assert records.read_record(records.write_record(record)) == record


def test_a_records_errors_say_where_and_why():
    kinds = (records.UnreadableRecordError, records.IllegalRecordError, records.FailedProofError)
    assert all(issubclass(kind, records.RecordError) for kind in kinds)
    with pytest.raises(records.UnreadableRecordError) as raised:
        records.read_record("not a record")
    error = raised.value
    assert (error.line, error.deal, error.trick, error.card) == (1, None, None, None)
    assert error.template % error.params == str(error)


@pytest.mark.parametrize("version", [1, CLUB_VERSION])
def test_a_bot_of_a_given_version_chooses_a_card(version):
    view = Deal.from_pack(PACK, dealer=3).view(0)
    assert choose(Level.CLUB, view, club_version=version) in view.legal
