"""Django's sessions and sign-in, but with their two reads made quickly: every poll makes both."""

from typing import Any

from django.contrib.auth.backends import ModelBackend
from django.contrib.sessions.backends import db
from django.utils import timezone

from campaign import quick
from magranax.models import User


class SessionStore(db.SessionStore):
    def load(self) -> dict[str, Any]:
        for row in quick.select(self.model, "session_key = %s", self.session_key):
            if row.expire_date > timezone.now():
                return self.decode(row.session_data)
        return super().load()  # which forgets a key that is unknown or has expired


class Backend(ModelBackend):
    def get_user(self, user_id: int) -> User | None:
        users = quick.select(User, "id = %s", user_id)
        return next(filter(self.user_can_authenticate, users), None)
