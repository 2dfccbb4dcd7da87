"""An organiser and entrants on a real server."""

import re
from functools import partial

from tests.clients import Visitor
from tests.pages import Form, words
from tests.servers import wait_for


def submit(organiser, path, do, shown=None, **fields):
    answer = organiser.post(path, **Form((shown or organiser.get(path)).text, do).fields | fields | {"do": do})
    assert answer.status == 200, words(answer)
    return answer


def create(organiser, pairs, format, venue, **rules):
    """The desk's address. The pairs are seeded in their order."""
    desk = organiser.post("/tournaments/", name="Festa", format=format, venue=venue).path.removesuffix("pairs/")
    submit(organiser, f"{desk}rules/", "rules", seeded="on", **rules)
    submit(organiser, f"{desk}pairs/list/", "save", submit(organiser, f"{desk}pairs/list/", "read", text=pairs))
    return desk


def call_to_tables(organiser, desk):
    """Draw and open the first round. Gives each entrant, with the personal link that they have taken up."""
    submit(organiser, f"{desk}pairs/", "draw")
    links = re.findall(r"/entrant/\w+", organiser.get(f"{desk}share/").text)
    players = [(Visitor(organiser.url), link) for link in links]
    for visitor, link in players:
        visitor.post(link)
    submit(organiser, desk, "call")
    return players


def sit_down(players, after=None):
    """Each follows their personal link, once it leads to a new table."""

    def table_of(visitor, link):
        path = visitor.get(link).path
        return path.startswith("/t/") and path != after and path

    return [visitor.open_table(wait_for(partial(table_of, visitor, link), "a table")) for visitor, link in players]
