from django.urls import path

from . import views

urlpatterns = [
    path("replays/", views.replays, name="replays"),
    path("replays/import/", views.import_record, name="replay-import"),
    path("replays/<slug:replay_id>/", views.replay, name="replay"),
    path("replays/<slug:replay_id>/record/", views.download, name="replay-record"),
    path("replays/<slug:replay_id>/practice/", views.try_again, name="replay-practice"),
]
