"""What a line of chat costs."""

from tests.clients import Visitor


def lines_of(tab, count):
    while len(lines := tab.next("chat")["lines"]) < count:
        pass
    return lines


def test_a_client_that_asks_gets_only_the_new_line_and_any_other_gets_them_all(server):
    host = Visitor(server.url)
    old = host.play_friends()
    for number in range(15):
        old.send("say", text=f"Line {number}")
    lines_of(old, 15)
    new = host.socket(f"/ws/table/{old.view['table']['id']}/?chat=new")
    history = new.next("chat")["lines"]
    seen = len(new.messages)

    old.send("say", text="The last")

    [line] = new.next("said")["lines"]
    assert (line["text"], len(new.messages)) == ("The last", seen + 1)
    assert lines_of(old, 16) == [*history, line]
    old.send("configure", public=True)
    assert new.next("chat")["lines"] == []
