from django.urls import path

from . import views

urlpatterns = [
    path("par/<slug:replay_id>/<int:number>/", views.par, name="par"),
    path("form/", views.form, name="form"),
]
