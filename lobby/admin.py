from django.contrib import admin

from games.models import ChatLine, Match, Player, Table

from .models.moderation import Case, Decision
from .moderation.admin.decisions import DecisionAdmin
from .moderation.admin.people import CaseAdmin, PlayerAdmin
from .moderation.admin.play import ChatLineAdmin, MatchAdmin, TableAdmin

admin.site.register(Case, CaseAdmin)
admin.site.register(Player, PlayerAdmin)
admin.site.register(Table, TableAdmin)
admin.site.register(ChatLine, ChatLineAdmin)
admin.site.register(Match, MatchAdmin)
admin.site.register(Decision, DecisionAdmin)
