from django.urls import path

from . import views

urlpatterns = [
    path("pad/", views.pad, name="pad"),
    path("pad/places/", views.places, name="pad-places"),
    path("pad/send/", views.send, name="pad-send"),
]
