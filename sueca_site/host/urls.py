from django.urls import path

from . import backup_views, views

urlpatterns = [
    path("host/", views.host, name="host"),
    path("host/address/", views.choose_address, name="host-address"),
    path("host/setup/<slug:code>", views.setup, name="host-setup"),
    path("host/backups/new/", backup_views.download, name="host-backup"),
    path("host/backups/upload/", backup_views.upload, name="host-upload"),
    path("host/backups/<slug:name>/", backup_views.download, name="host-download"),
    path("host/backups/<slug:name>/restore/", backup_views.restore, name="host-restore"),
]
