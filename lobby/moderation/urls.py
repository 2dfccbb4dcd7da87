from django.urls import path

from . import views

urlpatterns = [
    path("report/", views.report, name="report"),
    path("report/sent/", views.reported, name="reported"),
    path("letters/<int:letter_id>/read/", views.letter_read, name="letter-read"),
]
