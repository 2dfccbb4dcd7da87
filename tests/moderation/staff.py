"""Moderators for tests: in this process, and at a real server."""

import re
from urllib.parse import urlencode

from django.contrib.auth.models import Group, User
from django.test import Client

from lobby.moderation import group
from tests.clients import Visitor
from tests.world import sign_in_guest

PASSWORD = "a long enough password"
_MAKE = f"""
from django.contrib.auth.models import Group, User
if not User.objects.filter(username="judge").exists():
    User.objects.create_user("judge", password="{PASSWORD}", is_staff=True).groups.set(Group.objects.all())
    User.objects.create_superuser("chief", password="{PASSWORD}")
"""
_staffed = set()


def make_moderator(name="judge"):
    user = User.objects.create_user(name, is_staff=True)
    user.groups.add(Group.objects.get(name=group.NAME))
    return user


def client_of(user):
    client = Client()
    client.force_login(user, backend="django.contrib.auth.backends.ModelBackend")
    return client


def guest_client(player, **defaults):
    return sign_in_guest(Client(**defaults), player)


def page_of(row):
    return f"/admin/{row._meta.app_label}/{row._meta.model_name}/{row.pk}/"


def report_link(**ids):
    return f"/report/?{urlencode(ids)}"


def staff_up(site):
    """Give a server or a cluster the moderator "judge" and the superuser "chief"."""
    if site not in _staffed:
        made = site.manage("shell", "-c", _MAKE)
        assert made.returncode == 0, made.stderr
        _staffed.add(site)


class Moderator(Visitor):
    """Signed in to the admin of a real server."""

    def __init__(self, site, url=None):
        staff_up(site)
        super().__init__(url or site.url)
        assert self.post("/admin/login/?next=/admin/", username="judge", password=PASSWORD).path == "/admin/"

    def decide(self, path, measure, reason="Rude", **fields):
        reply = self.post(path, measure=measure, reason=reason, **{"span": "24", **fields})
        assert reply.status == 200, re.findall(r"errorlist.*?</ul>", reply.text)
        return reply

    def decide_about(self, tab, measure, **fields):
        return self.decide(f"/admin/games/player/{tab.view['you']['player']['id']}/", measure, **fields)

    def undo_latest(self):
        latest = re.search(r"/admin/lobby/decision/\d+/", self.get("/admin/lobby/decision/").text)[0]
        return self.decide(latest, "undo")
