from django.urls import path

from . import views

urlpatterns = [
    path("letters/<int:notification_id>/read/", views.mark_read, name="notification-read"),
    path("alerts/", views.alerts, name="alerts"),
    path("alerts/key/", views.key, name="alerts-key"),
    path("alerts/on/", views.subscribe, name="alerts-on"),
    path("alerts/off/", views.unsubscribe, name="alerts-off"),
    path("alerts/token/", views.token, name="alerts-token"),
]
