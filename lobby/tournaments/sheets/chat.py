"""Taking off what a group chat adds to a list of names."""

import re
import unicodedata

from games.common.text import name_key, name_words

_DAY, _TIME = r"\d{1,4}[/.-]\d{1,2}(?:[/.-]\d{1,4})?", r"\d{1,2}:\d{2}(?::\d{2})?(?: ?[ap]\.? ?m\.?| da \w+)?"
_STAMP = rf"(?:{_DAY},? (?:às )?{_TIME}|{_TIME},? {_DAY})"
_MESSAGE = re.compile(rf"(?:\[(?:{_STAMP}|{_TIME})\] ?|{_STAMP} - )(?:~ ?)?(?:([^:]{{1,60}}):(?: |$))?", re.IGNORECASE)
_STREET = r"(?:rua|r\.|av\.?|avenida|travessa|estrada|alameda|morada:?|endereço:?) .*"
_PHONE_WORD = r"\b(?:tel\w*|tlm|tlf|cel\w*|whats\w*|zap|fone|phone|contac?to)"
_CONTACT = re.compile(
    r"(?<![\w.+-])[\w.+-]++@\w[\w-]*\.[\w.-]+|(?:https?://|www\.|wa\.me/)\S+"
    rf"|\({_PHONE_WORD}[^()]{{0,40}}\d{{3}}\)|(?:{_PHONE_WORD}\.?:? ?|\bn\.?[º°] ?)?"
    r"(?!(?:19|20)\d\d-(?:19|20)\d\d\b)(?:(?<![\w/])@?\+?\(?\d(?:[ .()‑–-]{0,2}\d){7,15}(?![\d/]| ?\d)"
    # Beside a letter or a stroke, it must look less like a date.
    r"|(?<!\d)\+?(?:\(\d\d\) ?|\d\d ?)?(?:\d{4,5}-\d{4}|\d{3}(?:[ .-]?\d{2,3}){2,}(?<=[\d .-]{9}))\d*)"
    rf"|(?:^|(?<=[,;(-] )|(?<=\()){_STREET}|\b(?=\w+\.? [^,]{{1,40}},? (?:n\.?º ?)?\d){_STREET}"
    r"|^(?:largo|praça|praceta|bairro|beco|lugar) .*\d.*|\b\d{4,5}-\d{3}\b.*",
    re.IGNORECASE,
)
_LABELLED = r"(?:equipa|equipe|dupla|par|pair|team|n\.?[º°o]?\.?|#) ?"
_NUMBER = re.compile(
    rf"(?:{_LABELLED}|\()?\d{{1,3}} ?(?:\.?[º°ª](?: (?:equipa|dupla))?|[.):=–—-](?!\d)|$)[ .):–—-]*"
    rf"|{_LABELLED}\d{{1,3}} |[a-z]\) ?|\[\d{{1,3}}\] ?|\d{{1,3}}(?:[oa] |/ ?(?!\d))",
    re.IGNORECASE,
)
_BARE_NUMBER = re.compile(r"\d{1,3} (?!d[eao]s? )")
_BULLET = re.compile(r"(?:[•·‣*>+–—-]+|\[[ xX]?\]) ?")
_NOTE = (
    r"(?:(?:já |não |falta |por |a )?(?:pag[oa]s?|pagou|pagaram|pagar|confirmad[oa]s?|confirmar)|pg|ok|pix|mb ?way"
    r"|(?:not )?paid|confirmed|(?:R\$|€) ?\d+(?:[.,]\d+)?|\d+(?:[.,]\d+)? ?(?:€|euros?|reais)"
    r"|sem (?:par|parceir[oa]|dupla)|procur[oa] (?:par|parceir[oa]|dupla))"
)
_NOTES = re.compile(
    rf"(?<![ (,:–—-])(?:(?:^|[ (,:–—-]++){_NOTE}[).!]*+){{1,4}} ?$| ?\({_NOTE}\)|<[^<>]*>|:-?[()]+$", re.IGNORECASE
)
_GIVEN_UP = re.compile(r"~[^~]+~|[❌🚫✖✗]|\b(?:desist\w+|cancel\w+|withdrew)\b", re.IGNORECASE)
_MARKUP = re.compile(r"[*`~]|(?<![^\W_])_+|_+(?![^\W_])|(?<!\w)@")
_WAITING = re.compile(r"(?:listadeespera|emespera|suplentes|reservas|waitinglist|reserves)")
_HEADING_WORDS = """
torneio campeonato sueca lista inscricao inscricoes inscritos inscritas equipas equipes duplas participantes jogadores
nomes vagas sabado domingo feira amanha hoje obrigado obrigada pessoal ola oi mensagem encaminhada omitida oculta
adicionou removeu saiu entrou
tournament list entries pairs teams saturday sunday thanks hello forwarded message omitted
"""
_LABELS = "local data dia hora horas horario inicio premio premios preco valor inscricao nota obs date time place prize"
_PARTICLES = "de da do das dos e o a d van von del la"


def without_stamp(line: str) -> tuple[str, str]:
    """A copied message without its time and sender, and the sender's name."""
    if re.fullmatch(rf"[^,]{{1,60}}, \[{_STAMP}\]", line):  # on a line of their own
        return "", ""
    found = _MESSAGE.match(line)
    return (line[found.end() :], without_contacts(found[1] or "")) if found else (line, "")


def without_contacts(text: str) -> str:
    """Without telephone numbers, and email, web and street addresses."""
    cleaned = _CONTACT.sub("", text)
    return (
        text if cleaned == text else trimmed(re.sub(r"\([ /,-]*\)|(?<=\w) [ /,]*\)(?<!\(\w)", "", cleaned).strip(" /"))
    )


def without_decoration(text: str) -> str:
    """Without emoji, ticks, bold and italics, and notes such as "paid"."""
    text = re.sub(r"(\d)\ufe0f?\u20e3(?!\d)", r"\1. ", text.replace("🔟", "10. "))
    text = re.sub(r"^[①-⓿❶-➓]", "1. ", re.sub("[🤝➕]", " & ", _NOTES.sub("", text)))
    text = re.sub("[-=]+>|[➡→➔➜⇒]", " - ", text)
    letters = (
        " " if _is_picture(letter) else letter for letter in _MARKUP.sub("", text) if letter not in "\ufe0f\u20e3"
    )
    return _NOTES.sub("", " ".join("".join(letters).split()))


def without_number(text: str, *, bare: bool) -> tuple[str, bool]:
    """Without a bullet or a number in front, and whether it had one. With `bare`, the number needs no mark after it."""
    rest = text
    for pattern in (_BULLET, _NUMBER, *([_BARE_NUMBER] if bare else [])):
        rest = rest[found.end() :] if (found := pattern.match(rest)) else rest
    return rest, rest != text


def trimmed(text: str) -> str:
    return " ".join(text.split()).strip(" ,;:|=–—-")


def has_given_up(text: str) -> bool:
    return _GIVEN_UP.search(text) is not None


def starts_waiting_list(text: str) -> bool:
    return _WAITING.fullmatch(name_key(text.partition("(")[0])) is not None


def is_label(text: str) -> bool:
    """Whether a word before a colon says what follows, as in "Place: the café"."""
    return name_key(text) in _LABELS.split()


def is_talk(name: str) -> bool:
    """Whether what stands for a player's name is a heading, a date or a sentence."""
    words = name.split()
    small = [word for word in words if word.islower() and word not in _PARTICLES.split()]
    dated = re.search(rf"{_DAY}|{_TIME}|\d ?h\b|\dh\d|\d de \w|^bo[ma] (?:dia|tarde|noite)|\w[?!]", name, re.IGNORECASE)
    sentence = len(words) > 7 or (len(words) > 2 and len(small) > (3 if name.islower() else 1))
    caption = re.fullmatch(r"(?:grupo|group|série) \w|\d+", name, re.IGNORECASE)
    return bool(dated or caption) or sentence or not set(name_words(name)).isdisjoint(_HEADING_WORDS.split())


def _is_picture(letter: str) -> bool:
    return letter in "\u200d√" or (unicodedata.category(letter) in ("So", "Sk") and letter not in "°´")
