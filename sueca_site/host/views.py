"""The host's page, and the page that makes its first admin."""

from django.conf import settings
from django.contrib import auth, messages
from django.contrib.auth.decorators import user_passes_test
from django.contrib.auth.models import AbstractBaseUser, AnonymousUser
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST

from games.common.pages import get_or_post
from games.common.refusals import RefusedError
from games.players.identity import player_of
from lobby.accounts import naming
from lobby.accounts.forms import refusals_shown_in
from lobby.links import shareable
from lobby.models import Operator
from sueca_site import backups

from . import first_admin, health, lan, restarting
from .forms import FirstAdminForm, OperatorForm


def _is_host(user: AbstractBaseUser | AnonymousUser) -> bool:
    is_host = getattr(user, "is_superuser", False)
    if user.is_authenticated and not is_host:
        raise RefusedError("not_host", _("Only the site's admin can open this page."), status=403)
    return is_host


for_the_host = user_passes_test(_is_host, login_url="login")


@get_or_post
@never_cache
@for_the_host
def host(request: HttpRequest) -> HttpResponse:
    form = _operator_form(OperatorForm, request)
    if form.is_valid():
        form.save()
        messages.success(request, gettext("Saved."))
        return redirect("host")
    if restarting.just_restored:
        restarting.just_restored = False
        messages.success(request, gettext("The backup was restored."))
    addresses = lan.follow()
    is_reachable = settings.PUBLIC_URL or (addresses and addresses.in_use)
    context = {
        "addresses": None if settings.PUBLIC_URL else addresses,
        "link": is_reachable and shareable(request, "/"),
        "troubles": health.troubles(),
        "backups": backups.stored(),
        "may_restore": not settings.CLUSTER,
        "form": form,
    }
    return render(request, "host/host.html", context, status=400 if form.errors else 200)


@require_POST
@for_the_host
def choose_address(request: HttpRequest) -> HttpResponse:
    addresses, url = lan.follow(), request.POST.get("address", "")
    if addresses and url in addresses.now:
        lan.choose(url)
        messages.success(request, gettext("Links now use this address. Print any QR codes again."))
    return redirect("host")


@get_or_post
@never_cache
@sensitive_post_parameters()
def setup(request: HttpRequest, code: str) -> HttpResponse:
    if getattr(request.user, "is_superuser", False):
        return redirect("host")
    if not first_admin.is_valid(code):
        raise RefusedError("used", _("This link no longer works. Start Sueca again for a new one."), status=404)
    form = _operator_form(FirstAdminForm, request)
    if form.is_valid():
        typed, guest = form.cleaned_data, None if request.user.is_authenticated else player_of(request)
        with refusals_shown_in(form, "username"), transaction.atomic():
            user = naming.sign_up(guest, typed["username"], typed["password"], typed.get("email", ""))
            user.is_staff = user.is_superuser = True
            user.save()
            form.save()
        if not form.errors:
            first_admin.use_up()
            auth.login(request, user, "django.contrib.auth.backends.ModelBackend")
            return redirect("host")
    context = {"form": form, "has_admin": not first_admin.is_needed()}
    return render(request, "host/setup.html", context, status=400 if form.errors else 200)


def _operator_form(kind: type[OperatorForm], request: HttpRequest) -> OperatorForm:
    operator = Operator.objects.first() or Operator()
    initial = {"operator": operator.name, "contact": operator.contact}
    return kind(request.POST if request.method == "POST" else None, initial=initial)
