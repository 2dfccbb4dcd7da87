from django.test import Client

from games.models import Player
from lobby.matchmaking import pairs
from lobby.models import Pair, Ticket
from tests.queueing import open_queue_tab, table_of
from tests.world import sign_in_guest


def invite(world, client):
    sign_in_guest(client, world.player("<b>Ana")).post("/play/pair/")
    return pairs.path_of(Pair.objects.get())


def test_a_link_preview_takes_nobodys_place(world, client):
    response = Client().get(invite(world, client))
    assert "&lt;b&gt;Ana" in response.text
    assert "noindex" in response["X-Robots-Tag"]
    assert (Pair.objects.get().partner, Player.objects.count()) == (None, 1)


def test_the_first_to_accept_is_the_partner_and_a_third_is_refused(world, client):
    link, friend = invite(world, client), Client()
    assert client.post(link).url == friend.post(link.upper().replace("/PAIR", "/pair") + ").").url == "/queue/"
    assert friend.post(link).status_code == 302
    assert Client().get(link).status_code == Client().post(link).status_code == 409
    assert Pair.objects.get().tickets.count() == Player.objects.count() == 2


def test_a_partner_whose_first_answer_was_lost_is_known_on_coming_back_to_the_link(world, client):
    link, friend = invite(world, client), Client()
    friend.get(link)
    friend.post(link)
    del friend.cookies["sessionid"]
    world.wait(hours=2)

    assert (friend.get(link).url, friend.post(link).url) == ("/queue/", "/queue/")
    assert (friend.session["guest"], Player.objects.count()) == (Pair.objects.get().partner_id, 2)
    assert Client().get(link).status_code == 409


def test_asking_again_gives_the_link_that_was_already_sent(world, client):
    link = invite(world, client)
    assert link in client.post("/play/pair/", follow=True).text


def test_a_pair_plays_again_as_a_pair_from_its_table_and_alone_from_anywhere_else(world, client):
    Client().post(invite(world, client))
    players = list(Player.objects.order_by("id"))
    for player in players:
        open_queue_tab(player)
    Ticket.objects.update(wants_bots=True)
    world.run("queue")
    table = table_of(world, players[0]).connect(*players).play_to_end()
    client.post("/play/online/", {"table": table.id})
    assert Ticket.objects.get().pair == Pair.objects.get()
    client.post("/play/online/", {"table": "\0"})
    assert Ticket.objects.get().pair is None


def test_an_unused_link_expires(world, client):
    link = invite(world, client)
    world.wait(days=31)
    world.run("cleanup")
    assert client.get(link).status_code == 404
