"""A session that keeps what belongs to the browser when an account signs out of it."""

from django.contrib.sessions.backends import db

GUEST_SECRET = "guest_secret"
WATCH_PASSES = "watch_passes"


class SessionStore(db.SessionStore):
    """Its name salts every stored session, so it must stay the same as Django's."""

    def flush(self) -> None:
        kept = {key: self[key] for key in (GUEST_SECRET, WATCH_PASSES) if key in self}
        super().flush()
        self.update(kept)
