"""Django's sessions in the database, which end only when `lobby.retention` deletes them."""

from typing import Any

from django.contrib.sessions.backends import db


class SessionStore(db.SessionStore):  # the name salts every stored session
    def load(self) -> dict[str, Any]:
        """Ignores the expiry date: with a wrong system clock, one visit would sign a guest out for good."""
        stored = self.get_model_class().objects.filter(pk=self.session_key).first()
        return self.decode(stored.session_data) if stored else super().load()
