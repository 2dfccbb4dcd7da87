from typing import Any

from django.urls import path

from . import entry_views, views

_reset: Any = entry_views.Reset.as_view()

urlpatterns = [
    path("account/", views.account, name="account"),
    path("account/signup/", entry_views.SignUp.as_view(), name="signup"),
    path("account/login/", entry_views.SignIn.as_view(), name="login"),
    path("account/logout/", entry_views.SignOut.as_view(), name="logout"),
    path("account/password/", entry_views.ChangePassword.as_view(), name="password-change"),
    path("account/forgotten/", entry_views.AskForReset.as_view(), name="password-forgotten"),
    path("account/reset/<uidb64>/<token>/", _reset, name="password-reset"),
    path("account/email/", views.email, name="account-email"),
    path("account/avoided/", views.avoided, name="account-avoided"),
    path("account/download/", views.download, name="account-download"),
    path("account/delete/", views.delete, name="account-delete"),
    path("account/preferences/", views.preferences, name="account-preferences"),
    path("matches/", views.my_matches, name="my-matches"),
    path("players/<int:player_id>/", views.profile, name="profile"),
    path("privacy/", views.privacy, name="privacy"),
]
