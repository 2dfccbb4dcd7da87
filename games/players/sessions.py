"""Django's sessions in the database, which end only when `lobby.retention` deletes them."""

from typing import Any

from django.contrib.sessions.backends import db


class SessionStore(db.SessionStore):  # the name salts every stored session
    def load(self) -> dict[str, Any]:
        """Django would go by the clock, and one visit while that is wrong would cost a guest their cookie."""
        stored = self.get_model_class().objects.filter(pk=self.session_key).first()
        return self.decode(stored.session_data) if stored else super().load()
