from tests.clients import Visitor


def lines_of(tab, count):
    while len(lines := tab.next("chat")["lines"]) < count:
        pass
    return lines


def test_a_newcomer_gets_the_latest_lines_and_strangers_none_of_them(server):
    host = Visitor(server.url)
    first = host.play_friends()
    for number in range(15):
        first.send("say", text=f"Line {number}")
    history = lines_of(first, 15)
    second = host.open_table(first.path)
    assert second.next("chat")["lines"] == history

    first.send("say", text="The last")

    *earlier, line = second.next("chat")["lines"]
    assert (earlier, line["text"]) == (history, "The last")
    first.send("configure", public=True)
    assert second.next("chat")["lines"] == []
