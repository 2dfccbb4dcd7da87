from typing import Any

from django.urls import path

from .consumers import TableConsumer

_table: Any = TableConsumer.as_asgi()
websocket_urlpatterns: list[Any] = [path("ws/table/<slug:table_id>/", _table)]
