"""Reading a page without a browser."""

import re
from html import unescape
from html.parser import HTMLParser


class Form(HTMLParser):
    """What a browser would send of a page's form: the first that has the given `do`."""

    def __init__(self, html, do):
        super().__init__()
        self.fields, self._select = {}, None
        self.feed(next(form for form in re.findall(r"<form.*?</form>", html, re.DOTALL) if f'value="{do}"' in form))

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        if tag == "select":
            self._select = attrs["name"]
        elif tag == "option" and "selected" in attrs:
            self.fields[self._select] = attrs["value"]
        elif tag == "input" and "name" in attrs and attrs.get("type") != "file":
            tick = attrs.get("type") in ("checkbox", "radio")
            if not tick or "checked" in attrs:
                self.fields[attrs["name"]] = attrs.get("value", "on" if tick else "")


def words(response):
    """A page's text, in one line."""
    return " ".join(unescape(re.sub(r"<[^>]*>", " ", response.text.partition("<main")[2])).split())


def standings_in(html):
    """A family's standings: each row's place, names and figures, and the winners. Namesakes lose their numbers."""

    def names(part):
        return sorted(re.sub(r" \(\d+\)$", "", unescape(name)) for name in re.findall(r"<bdi[^>]*>(.*?)</bdi>", part))

    rows = re.findall(r'<li value="(\d+)"(.*?)</li>', html, re.DOTALL)
    return {
        "rows": sorted([int(rank), names(row), *map(int, re.findall(r"<b>(\d+)</b>", row))] for rank, row in rows),
        "winners": [names(part) for part in re.findall(r'class="winners">(.*?)</(?:li|p)>', html, re.DOTALL)],
    }
