from django.urls import path

from . import views

urlpatterns = [
    path("replays/<slug:replay_id>/review/", views.review, name="replay-review"),
]
