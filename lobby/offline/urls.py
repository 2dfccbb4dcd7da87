from django.urls import path

from . import views

urlpatterns = [
    path("offline/", views.no_line, name="no-line"),
    path("offline/contents/", views.contents, name="offline-contents"),
    path("play/device/", views.device_table, name="device-table"),
    path("play/device/matches/", views.upload, name="device-upload"),
    path("account/continue/", views.continue_as_guest, name="continue-as-guest"),
]
