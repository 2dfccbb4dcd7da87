"""Every HTTP route from each role, with CSRF, and with odd input. tests/hardening/routes.py is the table."""

import logging
from urllib.parse import parse_qsl, quote, urlencode

import pytest
from django.urls import resolve

from tests.hardening.routes import ROLES, ROUTES, STRANGERS_WITH_A_PART, Site, route_names

ODD = ["-1", "9" * 30, "²", "0001-01-01", "9999-12-31", "%s{0}<'\"\\\n\u202e🂡"]


@pytest.fixture
def whole_site(world, settings, caplog):
    caplog.set_level(logging.WARNING, "sueca_site")
    settings.MAIL_ENABLED = True
    return Site(world)


def answer_in(response):
    to_sign_in = response.status_code == 302 and "/login/" in response.url
    return "in" if to_sign_in else str(response.status_code)


def test_every_route_is_in_the_table():
    assert set(route_names()) == set(ROUTES)


def test_each_role_gets_its_due_no_get_writes_and_no_post_works_without_the_csrf_token(whole_site):
    faults = []
    for name, route in ROUTES.items():
        path, fields = whole_site.filled(route)
        found = resolve(path.partition("?")[0])
        assert ":".join([*found.namespaces, str(found.url_name)]) == name
        for method, sent, expected in (("GET", None, route.get), ("POST", fields, route.post)):
            roles = ROLES[-1:] if expected == "405" else ROLES
            responses = [whole_site.ask(role, path, sent) for role in roles]
            answers = " ".join(map(answer_in, responses))
            if answers not in (expected, " ".join([expected] * len(roles))):
                faults.append(f"{method} {name}: {answers}, not {expected}")
            for role in STRANGERS_WITH_A_PART if roles == ROLES else ():
                own = route.unlike_strangers.get(role)
                due = own.split()[method == "POST"] if own else answer_in(responses[ROLES.index("stranger")])
                responses.append(whole_site.ask(role, path, sent))
                if answer_in(responses[-1]) != due:
                    faults.append(f"{method} {name}, for the {role}: {answer_in(responses[-1])}, not {due}")
            if method == "GET" and (writes := [sql for response in responses for sql in response.writes]):
                faults.append(f"GET {name} wrote: {writes[0]}")
        forged = whole_site.ask("moderator" if name.startswith("admin:") else "host", path, fields, token=False)
        if forged.status_code != 403 or forged.writes:
            faults.append(f"POST {name} without the token: {forged.status_code}")
    assert not faults, "\n".join(faults)


def test_someone_in_the_line_gets_a_spectators_due_at_that_table_and_a_strangers_elsewhere(world, whole_site):
    whole_site.add_someone_in_line(world)
    faults = []
    for name, route in ROUTES.items():
        path, fields = whole_site.filled(route)
        at_that_table = "{table}" in route.path or route.fields.get("player") == "{accused}"
        like = ROLES.index("seat" if "/call/" in route.path else "spectator" if at_that_table else "stranger")
        for method, sent, answers in (("GET", None, route.get.split()), ("POST", fields, route.post.split())):
            expected = answers[like if len(answers) > 1 else 0]
            if expected != "405" and (answer := answer_in(whole_site.ask("in line", path, sent))) != expected:
                faults.append(f"{method} {name}: {answer}, not {expected}")
    assert not faults, "\n".join(faults)


def test_opening_a_buttons_address_gives_a_page_with_a_way_on(whole_site):
    for route in (route for route in ROUTES.values() if route.get == "405" and not route.path.startswith("/admin/")):
        response = whole_site.ask("host", whole_site.filled(route)[0], None)
        assert (response.status_code, "POST" in response["Allow"]) == (405, True)
        assert "Go to the home page" in response.text


def odd_requests(site, route):
    """The route's request with one id, parameter or field spoilt at a time."""
    path, fields = site.filled(route)
    address, _, query = path.partition("?")
    template, parameters = route.path.partition("?")[0], dict(parse_qsl(query, keep_blank_values=True))
    for odd in ODD:
        if "{" in template:
            yield template.format(**dict.fromkeys(site.ids, quote(odd))), None if route.get != "405" else fields
        for name in parameters:
            yield f"{address}?{urlencode({**parameters, name: odd})}", None
    for odd in ("a\0b", *ODD[1:3], ODD[-1]):  # the gateway refuses a NUL in an address, but not in a body
        for name in fields:
            yield path, {**fields, name: odd}


def test_odd_ids_parameters_and_fields_cause_no_server_error(whole_site):
    faults = {}
    for name, route in ROUTES.items():
        if name.startswith("admin:auth_"):
            continue
        role = "moderator" if name.startswith("admin:") else next(iter(route.unlike_strangers), "spectator")
        for path, fields in odd_requests(whole_site, route):
            response = whole_site.ask(role, path, fields)
            if response.status_code >= 500:
                faults[name] = f"{path} {fields}: {response.exc_info and response.exc_info[1]!r}"
    assert not faults, "\n".join(faults.values())
