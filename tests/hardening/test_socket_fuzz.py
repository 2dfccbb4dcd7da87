"""Whatever a socket is sent, the server logs no error (the `site` fixture checks) and no match changes."""

import json

import msgspec
import pytest
from hypothesis import HealthCheck, assume, given, settings
from hypothesis import strategies as st

from games.players import limits
from games.sockets.tables import TableConsumer
from lobby.matchmaking.consumers import LobbyConsumer, QueueConsumer
from tests.hardening.wire import outcome_of

NASTY = ["\0", "a\0b", "\ud800", "\udfff\ud800", "\u202e", "%s%(name)s", "{0}", "\n", "", "é" * 300, "\ufdfa" * 20]
texts = st.sampled_from(NASTY) | st.text(st.characters(exclude_categories=()), max_size=30)
integers = st.sampled_from([-1, 4, 2**31, 2**63, 2**64, -(2**63) - 1, 10**300]) | st.integers(0, 3)
_values = st.recursive(
    st.none() | st.booleans() | integers | st.floats() | texts,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(texts, inner, max_size=3),
    max_leaves=4,
)
RULES = st.fixed_dictionaries({}, optional=dict.fromkeys(("tie", "sweep", "target", "direction"), integers | texts))
fuzz = settings(max_examples=120, suppress_health_check=list(HealthCheck))
# The client's own threads use `random`, which Hypothesis takes for a strategy doing so.
pytestmark = pytest.mark.filterwarnings("ignore:Do not use the `random` module")


@st.composite
def any_json(draw):
    return draw(_values)


values = any_json()


def commands_of(consumer):
    union = msgspec.inspect.type_info(consumer.commands.type)
    return getattr(union, "types", [union])


def near_misses(consumer):
    """Its real commands and field names, with any values."""
    return st.one_of(
        st.fixed_dictionaries({"type": st.just(command.tag)}, optional={each.name: values for each in command.fields})
        for command in commands_of(consumer)
    )


def is_valid(consumer, message):
    try:
        return isinstance(message, str) and bool(consumer.commands.decode(message))
    except (msgspec.DecodeError, RecursionError):
        return False


def garbage_for(consumer):
    shaped = near_misses(consumer) | values | st.fixed_dictionaries({"type": values})
    cut_short = st.builds(lambda text, end: text[:end], shaped.map(json.dumps), st.integers(0, 30))
    deep = st.sampled_from(["[" * 2000, '{"type":"say","x":' + "[" * 1000 + "]" * 999, "9" * 5000])
    return shaped.map(json.dumps) | cut_short | deep | st.binary(max_size=20) | st.text(max_size=20)


class Probe:
    """Sends one message at a time, on a new socket before the rate limit would answer in the parser's place."""

    def __init__(self, visitor, path):
        self.visitor, self.path, self.sent = visitor, path, 0
        self.tab = self._open()

    def outcome_of(self, message):
        self.sent += 1
        if self.sent % (limits.SOCKET_BURST // 3) == 0:
            old, self.tab = self.tab, self._open()
            old.close()
        return outcome_of(self.tab, message)

    def _open(self):
        tab = self.visitor.socket(self.path)
        tab.fair = False
        tab.receive()
        return tab


def waiting_on(player):
    """A private match that cannot move until this player does."""
    tab = player.play_friends()
    tab.send("start")
    tab.until(lambda view: view["you"]["legal"] and not view["you"]["shuffle"])
    return tab, f"/ws/table/{tab.view['table']['id']}/"


@pytest.mark.parametrize("consumer", [TableConsumer, QueueConsumer, LobbyConsumer])
def test_a_malformed_message_is_refused_and_changes_nothing(visitor, consumer):
    player = visitor()
    tab, table_path = waiting_on(player)
    player.post("/play/pair/")  # waits in the queue for a friend who never comes
    probe = Probe(
        player, {TableConsumer: table_path, QueueConsumer: "/ws/queue/", LobbyConsumer: "/ws/lobby/1/"}[consumer]
    )

    @settings(fuzz, max_examples=200 if consumer is TableConsumer else 40)
    @given(garbage_for(consumer))
    def send(message):
        assume(not is_valid(consumer, message))
        assert probe.outcome_of(message) == "malformed"

    send()
    after = player.open_table(tab.path).view
    assert [after[part] for part in ("table", "seats", "you")] == [tab.view[part] for part in ("table", "seats", "you")]
    assert after["match"]["deal"] == tab.view["match"]["deal"]


def test_well_formed_commands_with_odd_values_never_move_the_match(visitor):
    player = visitor()
    tab, path = waiting_on(player)
    probe, version = Probe(player, path), tab.view["match"]["version"]

    def command(label, **fields):
        return st.fixed_dictionaries({"type": st.just(label), **fields})

    @fuzz
    @given(
        command("say", text=texts)
        | command("rename", name=texts)
        | command("sit", seat=integers, name=texts)
        | command("claim", seat=integers, name=texts)
        | command("configure", rules=RULES)
        | command("hint", version=integers)
        | command("play", card=st.sampled_from(["AS", "7H", "AS\n"]), version=integers.filter(lambda v: v != version))
    )
    def send(message):
        assert probe.outcome_of(json.dumps(message)) != "unavailable"

    send()
    assert player.open_table(tab.path).view["match"]["deal"] == tab.view["match"]["deal"]
