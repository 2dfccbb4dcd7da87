"""The catalogues are whole, current and safe to fill in. When a text has changed, run scripts/translations."""

import gettext
import json
import re
from datetime import date
from html.parser import HTMLParser

import polib
import pytest
from django.template.base import Lexer, TokenType
from django.utils import formats, translation

from lobby.accounts.forms import SignUpForm
from tests.catalogues import DOMAINS, LOCALES, extract, key, po_path
from tests.programs import require_program
from tests.servers import ROOT

each_catalogue = pytest.mark.parametrize("domain", DOMAINS)
each_locale = pytest.mark.parametrize("locale", LOCALES)

PLACEHOLDER_OR_MARKUP = re.compile(r"%(?:\(\w+\))?.?|<[^>]*>?|&\w+;|\[\w+ \"\w+\"\]")
STRING = r'\s*("(?:[^"\\]|\\.)*")\s*'
JS_CALL = re.compile(rf"\b([np]?)gettext\((?:{STRING}(?:,{STRING})?[,)])?")
FOREIGN_WORDS = {
    "pt_PT": "ligação|pontuada|você|celular|tela|(?:senha|arquivo|registro|dupla|equipe)s?|(?:embaralh|compartilh)\\w+",
    "pt_BR": "capotes?|telemóvel|palavra-passe|ecrã|ficheiros?|registos?|ligação|equipas?|baralhar|partilh\\w+|alcunha",
}
NAMES = {"Sueca", "WhatsApp", "Português", "Portugal", "Brasil", "English"}


@pytest.fixture(scope="module")
def marked(tmp_path_factory):
    require_program("gettext")
    return extract(tmp_path_factory.mktemp("sources"))


def forms_of(entry):
    """Each English form with its translation."""
    if entry.msgid_plural:
        return [(entry.msgid, entry.msgstr_plural.get(0, "")), (entry.msgid_plural, entry.msgstr_plural.get(1, ""))]
    return [(entry.msgid, entry.msgstr)]


def texts_in(locale, domain):
    return [form for entry in polib.pofile(po_path(locale, domain)) for form in forms_of(entry)]


@each_catalogue
@each_locale
def test_every_marked_text_is_translated_and_none_is_left_over(marked, locale, domain):
    catalogue = polib.pofile(po_path(locale, domain))
    wanted = {key(entry) for entry in marked[domain]}
    assert sorted(wanted - {key(entry) for entry in catalogue.translated_entries()}) == [], "missing or fuzzy"
    assert [entry.msgid for entry in catalogue if entry.obsolete or key(entry) not in wanted] == [], "stale"


@each_catalogue
@each_locale
def test_the_compiled_catalogue_is_that_of_its_source(locale, domain):
    path = po_path(locale, domain)
    compiled = polib.mofile(str(path.with_suffix(".mo")))
    assert compiled.to_binary() == polib.pofile(path).to_binary()


@each_catalogue
@each_locale
def test_translations_keep_their_placeholders_and_markup(locale, domain):
    def parts(text):
        # Templates trust a translation, so a straight quote of its own would end an attribute.
        return sorted(PLACEHOLDER_OR_MARKUP.findall(text)), text.count('"')

    assert [text for english, text in texts_in(locale, domain) if text and parts(text) != parts(english)] == []


@each_catalogue
@each_locale
def test_neither_variety_borrows_the_others_words(locale, domain):
    foreign = re.compile(rf"\b({FOREIGN_WORDS[locale]})\b", re.IGNORECASE)
    assert [text for _english, text in texts_in(locale, domain) if foreign.search(text)] == []


@each_locale
def test_only_one_is_singular(locale):
    catalogue = gettext.translation("djangojs", ROOT / "locale", [locale])
    cards = [catalogue.ngettext("%(count)s card", "%(count)s cards", count) % {"count": count} for count in range(3)]
    assert cards == ["0 cartas", "1 carta", "2 cartas"]


def test_xgettext_finds_every_call_in_the_javascript(marked):
    """It loses its way in some template literals and regular expressions, and skips a text that is no literal."""
    found = {(file, key(entry)) for entry in marked["djangojs"] for file, _line in entry.occurrences}
    calls = set()
    for path in set((ROOT / "static/js").rglob("*.js")) - {ROOT / "static/js/lib/i18n.js"}:
        for kind, *literals in JS_CALL.findall(path.read_text(encoding="utf-8")):
            first, second = (json.loads(literal or '""') for literal in literals)
            called = (first, second, "") if kind == "p" else ("", first, second)
            calls.add((path.relative_to(ROOT).as_posix(), called))
    assert calls == found


class UnmarkedWords(HTMLParser):
    """The words that a template shows without translating them."""

    def __init__(self, source):
        super().__init__()
        self.words, self.untranslatable = set(), None
        source = re.sub(r"{% (blocktranslate|comment)\b.*?{% end\1 %}", "", source, flags=re.DOTALL)
        source = re.sub(r"{% block body_class %}.*?{% endblock %}", "", source)
        self.feed(" ".join(token.contents for token in Lexer(source).tokenize() if token.token_type == TokenType.TEXT))

    def handle_starttag(self, tag, attrs):
        if ("translate", "no") in attrs:
            self.untranslatable = tag
        for name, value in attrs:
            if name in ("alt", "aria-label", "placeholder", "title"):
                self.handle_data(value)

    def handle_endtag(self, tag):
        if tag == self.untranslatable:
            self.untranslatable = None

    def handle_data(self, data):
        if not self.untranslatable:
            self.words.update(re.findall(r"[^\W\d_]{3,}", data))


def test_no_template_for_players_has_an_unmarked_word():
    templates = [path.relative_to(ROOT) for path in (ROOT / "templates").rglob("*.html")]
    unmarked = {
        str(path): words
        for path in templates
        if "admin" not in path.parts and (words := UnmarkedWords((ROOT / path).read_text("utf-8")).words - NAMES)
    }
    assert unmarked == {}


@pytest.mark.parametrize(
    ("language", "too_short"),
    [("pt-pt", "Essa palavra-passe é muito curta."), ("pt-br", "Essa senha é muito curta.")],
)
def test_our_catalogues_speak_for_django_where_its_own_fall_short(language, too_short):
    with translation.override(language):
        assert SignUpForm({"username": "Ana", "password": "x7#"}).errors["password"][0].startswith(too_short)
        assert formats.date_format(date(2026, 4, 25)) == "25 de abril de 2026"
