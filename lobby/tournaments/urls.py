from django.urls import include, path

from .desk import dates, lists, pairs, rounds, sheets
from .desk import views as desk
from .hall import calendars, deals, pair_page, reporting, signing_up
from .hall import views as hall

_of_one = [
    path("", hall.tournament, name="tournament"),
    path("tv/", hall.on_television, name="television"),
    path("calendar/", calendars.printed_calendar, name="tournament-calendar"),
    path("calendar.ics", calendars.calendar_feed, name="tournament-feed"),
    path("sign-up/", signing_up.sign_up, name="sign-up"),
    path("table/<int:table>/<slug:code>/", reporting.report_result, name="report-result"),
    path("deals/<int:round_id>/", deals.round_deals, name="round-deals"),
    path("desk/", rounds.round_results, name="desk"),
    path("desk/encounters/<slug:key>/", rounds.encounter, name="desk-encounter"),
    path("desk/draw/", rounds.draw, name="desk-draw"),
    path("desk/pairs/", pairs.pairs, name="desk-pairs"),
    path("desk/pairs/<int:entry>/", pairs.pair, name="desk-pair"),
    path("desk/pairs/list/", lists.entry_list, name="desk-list"),
    path("desk/import/", sheets.import_results, name="desk-import"),
    path("desk/export/<slug:kind>/", sheets.export, name="desk-export"),
    path("desk/print/<slug:what>/", sheets.printed, name="desk-print"),
    path("desk/rules/", desk.rules, name="desk-rules"),
    path("desk/dates/", dates.dates, name="desk-dates"),
    path("desk/again/", desk.run_again, name="desk-again"),
    path("desk/share/", desk.share, name="desk-share"),
    path("desk/log/", desk.history, name="desk-log"),
]

urlpatterns = [
    path("tournaments/", desk.tournaments, name="tournaments"),
    path("tournaments/<slug:tournament_id>/", include(_of_one)),
    path("desk/<path:code>", desk.desk_link, name="desk-link"),
    path("founder/<path:code>", desk.founder_link, name="founder-link"),
    path("entry/<path:code>", pair_page.pair_page, name="entry-link"),
    path("entrant/<path:code>", hall.personal_link, name="personal-link"),
]
