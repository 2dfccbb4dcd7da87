"""`{% load par %}`: figures against par, and the names of the bots that they are compared with."""

from django import template
from django.utils.translation import pgettext_lazy

from games.bots import Level
from games.coach.par.comparison import signed

register = template.Library()
register.filter(signed)

_LEVELS = {
    Level.BEGINNER: pgettext_lazy("bot level", "Beginner"),
    Level.CLUB: pgettext_lazy("bot level", "Club"),
    Level.MASTER: pgettext_lazy("bot level", "Master"),
}


@register.filter
def tone(figure: float) -> str:
    """The CSS class of the badge for a figure against par."""
    return "good" if round(figure) > 0 else "bad" if round(figure) < 0 else ""


@register.filter
def level_name(level: str) -> str:
    return str(_LEVELS[Level(level)])
