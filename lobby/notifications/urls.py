from django.urls import path

from . import views

urlpatterns = [
    path("letters/<int:notification_id>/read/", views.mark_read, name="notification-read"),
]
