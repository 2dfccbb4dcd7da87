"""The server's messages, the browser's types and the reference all follow one schema."""

import msgspec

from games.tables.protocol import AnyMessage, View
from scripts import protocol
from tests.clients import Visitor, is_over, play_until
from tests.programs import require_node_module


def test_the_reference_is_up_to_date():
    assert protocol.DOCS.read_text() == protocol.docs(), "run python scripts/protocol.py"


def test_the_browsers_types_are_up_to_date():
    require_node_module(".bin/json2ts")
    assert protocol.TYPES.read_text() == protocol.typescript(), "run python scripts/protocol.py"


def test_all_that_a_table_sends_fits_the_schema_with_nothing_left_over(server):
    host = Visitor(server.url).play_friends()
    host.send("configure", rules={"deals": 1}, hints=True, clock=60, once="first")
    host.send("say", phrase="hello")
    host.send("ping")
    host.refusal("play", card="AS", version=0)
    host.send("start")
    host.send("hint", version=host.until(lambda view: view["you"]["legal"])["match"]["version"])
    host.next("hint")
    play_until([host], is_over)
    assert {message["type"] for message in host.messages} == {"view", "done", "chat", "pong", "refused", "hint"}
    for message in host.messages:
        typed = msgspec.convert(message, AnyMessage)
        assert msgspec.json.decode(msgspec.json.encode(typed)) == message
    assert msgspec.convert(host.view, View).match.deal.proof
