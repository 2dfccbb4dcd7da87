"""A partner who waits, and someone who wants to play."""

from django.test import Client

from games.codes import new_id
from games.models import Presence
from lobby.matchmaking import tickets
from lobby.models import Pair, Ticket
from tests.world import NODE, sign_in_guest


def wait_in_the_queue(player):
    tickets.open_tab(Presence.objects.create(id=new_id(), node_id=NODE, player=player, holder=str(player.pk)))


def accepted_link(world, pushes):
    """Ana sent her link and put her phone away. Rui has accepted it, and waits."""
    ana, rui = world.players(2)
    phone, friend = pushes.phone(ana), sign_in_guest(Client(), rui)
    phone.client.post("/play/pair/")
    world.skip(hours=1, minutes=1)
    tickets.drop_forgotten_tickets()
    friend.post(f"/pair/{Pair.objects.get().code}")
    wait_in_the_queue(rui)
    return ana, rui, phone


def test_the_inviter_is_called_and_finds_her_partner_by_any_way_back(world, pushes):
    ana, _rui, phone = accepted_link(world, pushes)
    pushes.send()
    assert phone.messages == ["Rui is waiting to play as your partner."]
    link = phone.received[0].payload["alert"]["url"]
    assert link in phone.client.get("/").text
    for way in (link, "/play/online/", "/play/pair/"):
        Ticket.objects.filter(player=ana).delete()
        phone.client.post(way)
        assert Ticket.objects.get(player=ana).pair == Pair.objects.get()
    assert phone.client.get(link).url == "/queue/"
    assert not ana.notifications.exists()


def test_a_partner_who_will_not_come_says_so(world, pushes):
    ana, rui, phone = accepted_link(world, pushes)
    phone.client.post("/play/online/", {"alone": "1"})
    assert Ticket.objects.get(player=ana).pair is None
    assert [row.kind for row in rui.notifications.all()] == ["partner left"]


def test_an_inviter_who_is_watching_the_queue_is_not_called(world, pushes):
    ana, rui = world.players(2)
    pushes.phone(ana).client.post("/play/pair/")
    wait_in_the_queue(ana)
    sign_in_guest(Client(), rui).post(f"/pair/{Pair.objects.get().code}")
    assert not ana.notifications.exists()


def test_standby_lasts_two_hours_and_calls_at_most_every_ten_minutes(world, pushes):
    ana, rui, eva = world.players(3)
    phone, other, stranger = pushes.phone(ana), pushes.phone(eva), sign_in_guest(Client(), rui)
    assert phone.client.post("/queue/standby/", {"on": "1"}).json() == {"until": "2030-01-04T23:00:00Z"}
    for minutes, way, calls in [(0, "online", 1), (9, "online", 1), (2, "public", 2), (109, "online", 2)]:
        world.skip(minutes=minutes)
        stranger.post(f"/play/{way}/")
        pushes.send()
        assert len(phone.received) == calls
    assert [each.payload["alert"]["url"] for each in phone.received] == ["/queue/", "/lobby/"]
    assert other.received == []
    assert phone.client.get("/queue/standby/").json() == {"until": None}
