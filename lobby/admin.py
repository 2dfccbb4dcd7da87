from django.contrib import admin
from django.contrib.auth.models import User

from games.models import ChatLine, Match, Player, Table

from .accounts.admin import UserAdmin
from .models.moderation import Case, Decision
from .models.tournaments import Tournament
from .moderation.admin.decisions import DecisionAdmin
from .moderation.admin.people import CaseAdmin, PlayerAdmin
from .moderation.admin.play import ChatLineAdmin, MatchAdmin, TableAdmin
from .moderation.admin.tournaments import TournamentAdmin

admin.site.unregister(User)
admin.site.register(User, UserAdmin)
admin.site.register(Case, CaseAdmin)
admin.site.register(Player, PlayerAdmin)
admin.site.register(Table, TableAdmin)
admin.site.register(ChatLine, ChatLineAdmin)
admin.site.register(Match, MatchAdmin)
admin.site.register(Tournament, TournamentAdmin)
admin.site.register(Decision, DecisionAdmin)
