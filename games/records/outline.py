"""The first pass over a record: groups its lines into the match's tags and its deals."""

import re
from dataclasses import dataclass, field

from . import messages
from .errors import UnreadableRecordError
from .lines import plain
from .spelling import TypedTrick, is_card, split_tricks
from .tags import DEAL_TAGS, MATCH_TAGS, Tag, intended_tag, is_almost_a_tag, split_tags

_DEAL_HEADING = re.compile(r"\W*+(?:(?:DEAL|M[ÃA]O)\W*+\d++|\d++\W*+(?:DEAL|M[ÃA]O))\W*+")


@dataclass(slots=True)
class TypedDeal:
    number: int
    tags: dict[str, Tag]
    tricks: list[TypedTrick] = field(default_factory=list)

    @property
    def line(self) -> int:
        return self.tags["Dealer"].line


@dataclass(slots=True)
class Outline:
    tags: dict[str, Tag] = field(default_factory=dict)
    deals: list[TypedDeal] = field(default_factory=list)
    unknown: list[Tag] = field(default_factory=list)

    def add_tag(self, tag: Tag) -> None:
        if tag.name == "Format" and "Format" in self.tags and self.deals:
            raise UnreadableRecordError(messages.SECOND_RECORD, tag.line)
        if tag.name == "Format" and plain(tag.value) not in ("1", "2"):
            raise UnreadableRecordError(messages.UNKNOWN_FORMAT, tag.line, text=tag.value)
        if tag.name in MATCH_TAGS:
            _keep(tag, self.tags)
        elif tag.name == "Dealer":
            self.deals.append(TypedDeal(len(self.deals) + 1, {tag.name: tag}))
        elif tag.name not in DEAL_TAGS:
            # [Deal "2"] is a heading if it stands just before or inside the second deal.
            if plain(tag.name) not in ("DEAL", "HAND", "MÃO", "MAO") or not self._is_this_deal(tag.value):
                self.unknown.append(tag)
        elif not self.deals:
            raise UnreadableRecordError(messages.TAG_BEFORE_DEALER, tag.line, tag=tag.name)
        elif tag.name == "Trump" and "Trump" in self.deals[-1].tags:
            raise UnreadableRecordError(messages.SECOND_TRUMP, tag.line, len(self.deals))
        else:
            _keep(tag, self.deals[-1].tags)

    def _is_this_deal(self, number: str) -> bool:
        return plain(number) in (str(len(self.deals)), str(len(self.deals) + 1))

    def add_text(self, text: str, line: int) -> None:
        tricks = split_tricks(text, line)
        if not tricks or _DEAL_HEADING.fullmatch(plain(text)):
            return
        if is_almost_a_tag(text):
            raise UnreadableRecordError(messages.BROKEN_TAG, line, text=text)
        words = tricks[0].words
        if self.deals and (tricks[0].number is not None or len(words) == 4 or any(map(is_card, words))):
            self.deals[-1].tricks += tricks
        elif len(words) == 4 and all(map(is_card, words)):
            raise UnreadableRecordError(messages.TRICK_BEFORE_DEALER, line)
        elif self.tags or self.deals:
            raise UnreadableRecordError(messages.STRAY_TEXT, line, text=text)


def read_outline(lines: list[str]) -> Outline:
    outline = Outline()
    for line, text in enumerate(lines, 1):
        tags, rest = split_tags(text, line)
        for tag in tags:
            outline.add_tag(tag)
        if rest:
            outline.add_text(rest, line)
    if not outline.deals:
        raise UnreadableRecordError(messages.NO_DEAL, 1)
    for tag in outline.unknown:
        if (meant := intended_tag(tag)) and meant not in outline.tags:
            raise UnreadableRecordError(messages.MISNAMED_TAG, tag.line, text=tag.name, tag=meant)
    return outline


def _keep(tag: Tag, tags: dict[str, Tag]) -> None:
    first, tags[tag.name] = tags.get(tag.name, tag), tag
    if plain(first.value) != plain(tag.value):
        raise UnreadableRecordError(messages.REPEATED_TAG, tag.line, tag=tag.name, first_line=first.line)
