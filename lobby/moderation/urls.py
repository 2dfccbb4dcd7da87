from django.urls import path

from . import views

urlpatterns = [
    path("report/", views.report, name="report"),
    path("report/sent/", views.reported, name="reported"),
    path("letters/<int:notification_id>/read/", views.notification_read, name="notification-read"),
]
