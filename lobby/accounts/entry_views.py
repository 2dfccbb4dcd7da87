"""Signing up, in and out, and passwords."""

from typing import Any

from django.conf import settings
from django.contrib import auth, messages
from django.contrib.auth import views as auth_views
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect
from django.urls import reverse_lazy
from django.utils.crypto import salted_hmac
from django.utils.decorators import method_decorator
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.generic import FormView

from games.common.pages import site_url
from games.models import Player
from games.players import limits
from games.players.identity import SANCTIONED_KEY, address_of, player_of
from games.players.sanctions import require_browser_not_banned, require_not_banned
from lobby.notifications import devices

from . import browsers, forms, naming, throttling
from .merging import recheck_soon

_BACKEND = "django.contrib.auth.backends.ModelBackend"


def require_mail() -> None:
    if not settings.MAIL_ENABLED:
        raise Http404


def spend_password_guess(request: HttpRequest) -> None:
    if request.method == "POST":
        limits.spend(limits.Limit.SIGN_INS, address_of(request))


def _password_changed(request: HttpRequest, user: Any) -> None:
    """A new password signs other browsers out, so their alerts end and their sockets are checked again."""
    throttling.forgive(user.get_username())
    if player := Player.objects.filter(user=user).first():
        devices.unsubscribe_others(request, player)
        recheck_soon(player.pk)
    messages.success(request, gettext("Your password has been changed."))


@method_decorator([never_cache, sensitive_post_parameters()], name="dispatch")
class SignUp(auth_views.RedirectURLMixin, FormView):  # type: ignore[type-arg]
    form_class = forms.SignUpForm
    template_name = "accounts/signup.html"
    next_page = "account"

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        if request.user.is_authenticated:
            return redirect(self.get_success_url())
        self.guest = player_of(request)
        if self.guest:
            require_not_banned(self.guest)
        require_browser_not_banned(request.session.get(SANCTIONED_KEY, ()))
        return super().dispatch(request, *args, **kwargs)

    def get_initial(self) -> dict[str, Any]:
        return {"username": self.guest.name} if self.guest and self.guest.named else {}

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(next=self.get_redirect_url(), mail=settings.MAIL_ENABLED, **kwargs)

    def form_valid(self, form: forms.SignUpForm) -> HttpResponse:
        limits.spend(limits.Limit.SIGN_UPS, address_of(self.request))
        typed = form.cleaned_data
        with forms.refusals_shown_in(form, "username"):
            user = naming.sign_up(self.guest, typed["username"], typed["password"], typed.get("email", ""))
            auth.login(self.request, user, _BACKEND)
        return self.form_invalid(form) if form.errors else redirect(self.get_success_url())


class SignIn(auth_views.LoginView):
    form_class = forms.SignInForm
    template_name = "accounts/login.html"
    redirect_authenticated_user = True

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(mail=settings.MAIL_ENABLED, guest=player_of(self.request), **kwargs)

    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        spend_password_guess(request)
        return super().post(request, *args, **kwargs)


class SignOut(auth_views.LogoutView):
    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        browsers.sign_out(request)
        return redirect(self.get_success_url())


class ChangePassword(auth_views.PasswordChangeView):
    form_class = forms.ChangePasswordForm
    template_name = "accounts/form.html"
    success_url = reverse_lazy("account")
    title = _("Change your password")

    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        spend_password_guess(request)
        return super().post(request, *args, **kwargs)

    def form_valid(self, form: Any) -> HttpResponse:
        response = super().form_valid(form)
        _password_changed(self.request, form.user)
        return response


class AskForReset(auth_views.PasswordResetView):
    form_class = forms.ResetForm
    template_name = "accounts/forgotten.html"
    subject_template_name = "accounts/reset_subject.txt"
    email_template_name = "accounts/reset_mail.txt"
    success_url = reverse_lazy("login")

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        require_mail()
        self.extra_email_context = {"site_url": site_url(request)}
        return super().dispatch(request, *args, **kwargs)

    def form_valid(self, form: Any) -> HttpResponse:
        mailbox = salted_hmac("sueca.mailbox", form.cleaned_data["email"].casefold(), algorithm="sha256")
        limits.spend(limits.Limit.SIGN_UPS, address_of(self.request))
        limits.spend(limits.Limit.RESETS, mailbox.hexdigest()[:32])
        text = gettext("If an account has that e-mail address, a link is on its way. Look in the spam folder too.")
        messages.success(self.request, text)
        return super().form_valid(form)


class Reset(auth_views.PasswordResetConfirmView):
    form_class = forms.NewPasswordForm
    template_name = "accounts/reset.html"
    success_url = reverse_lazy("login")

    def form_valid(self, form: Any) -> HttpResponse:
        response = super().form_valid(form)
        _password_changed(self.request, form.user)
        return response
