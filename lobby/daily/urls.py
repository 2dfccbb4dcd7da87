from datetime import date

from django.urls import path, register_converter

from . import views


class DateConverter:
    regex = "[0-9]{4}-[0-9]{2}-[0-9]{2}"

    def to_python(self, value: str) -> date:
        return date.fromisoformat(value)

    def to_url(self, value: date) -> str:
        return value.isoformat()


register_converter(DateConverter, "day")

urlpatterns = [
    path("daily/", views.daily, name="daily"),
    path("daily/earlier/", views.earlier, name="daily-earlier"),
    path("daily/<day:when>/", views.daily, name="daily-day"),
]
