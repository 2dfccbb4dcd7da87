from django.urls import path

from . import views
from .par import views as par
from .puzzles import views as puzzles

urlpatterns = [
    path("par/<slug:replay_id>/<int:number>/", par.par, name="par"),
    path("form/", par.form, name="form"),
    path("replays/<slug:replay_id>/review/", views.review, name="replay-review"),
    path("puzzles/", puzzles.overview, name="puzzles"),
    path("puzzles/next/", puzzles.next_puzzle, name="puzzle-next"),
    path("puzzles/today/", puzzles.todays_puzzle, name="puzzle-today"),
    path("puzzles/<slug:puzzle_id>/", puzzles.puzzle, name="puzzle"),
    path("puzzles/<slug:puzzle_id>/play/", puzzles.play_out, name="puzzle-play"),
]
