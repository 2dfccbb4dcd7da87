"""A second table, kept in step by Celery, with its people spread over the web processes."""

from tests.clients import Visitor, is_over, play_until

NAMES = ("Ana", "Rui", "Eva", "Tó", "Lia", "Ivo", "Bia", "Gil", "Mia")


def names_at(seats):
    return {seat["player"]["name"] for seat in seats if seat["player"]}


def names_in(people):
    return {person["name"] for person in people if person}


def line_in(view):
    return view["table"]["line"]


def test_two_tables_play_at_once_and_rotate_together_at_both_hosts_word(cluster):
    visitors = {name: Visitor(cluster.urls[number % 4]) for number, name in enumerate(NAMES)}
    link, tabs = visitors["Ana"].post("/play/friends/").path, {}

    def open_link(*names):
        for name in names:
            if name in tabs:
                tabs[name].close()
            tabs[name] = visitors[name].open_table(link)
            tabs[name].fair = False

    def arrive(*names):
        for name in names:
            open_link(name)
            tabs[name].send("join_line", name=name, once="arriving")
            tabs[name].next("done")

    arrive(*NAMES[:7])
    ana = tabs["Ana"]
    ana.send("configure", rules={"deals": 1}, rotation="draw")
    ana.until(lambda view: line_in(view)["rotation"] == "draw")
    arrive(*NAMES[7:])
    assert names_in(line_in(ana.until(lambda view: line_in(view)["other"]))["other"]["seats"]) == set(NAMES[4:8])

    open_link(*NAMES[4:8])
    second_host = next(tabs[name] for name in NAMES[4:8] if tabs[name].view["you"]["host"])
    for host in (ana, second_host):
        host.send("start")
    play_until([tabs[name] for name in NAMES[:8]], is_over)
    for host in (ana, second_host):
        host.send("rotate", once="next")
    for host in (ana, second_host):
        host.send("ping")
        host.next("pong")

    open_link(*NAMES)
    main = next(tab.view for tab in tabs.values() if not line_in(tab.view)["other"]["main"])
    places = [names_at(main["seats"]), names_in(line_in(main)["other"]["seats"]), names_in(line_in(main)["people"])]
    assert ([len(each) for each in places], set().union(*places)) == ([4, 4, 1], set(NAMES))
    assert [name for name, tab in tabs.items() if tab.view["you"]["seat"] is None] == list(places[2]) != ["Mia"]
    assert visitors["Mia"].get(f"/t/{main['table']['id']}/standings/").text.count("<b>1</b> Matches") == 8
    for tab in tabs.values():
        tab.close()
