from django.contrib import admin

from games.models import ChatLine, Match, Player, Table

from .models.moderation import Case, Decision
from .moderation.admin.decisions import LogDesk
from .moderation.admin.people import CaseDesk, PlayerDesk
from .moderation.admin.play import ChatDesk, MatchDesk, TableDesk

admin.site.register(Case, CaseDesk)
admin.site.register(Player, PlayerDesk)
admin.site.register(Table, TableDesk)
admin.site.register(ChatLine, ChatDesk)
admin.site.register(Match, MatchDesk)
admin.site.register(Decision, LogDesk)
