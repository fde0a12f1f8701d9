"""Who plays a seat, or why nobody does."""

from django.db import models
from django.utils.translation import pgettext_lazy


class SeatState(models.TextChoices):
    # By its account or, with none, by an arbiter.
    PLAYED = "played", pgettext_lazy("seat", "Played by a person")
    # A bot orders unless its player does.
    COVERED = "covered", pgettext_lazy("seat", "Covered by a bot")
    BOT = "bot", pgettext_lazy("seat", "Played by a bot")
    # Kept, with its secrets, for a replacement.
    VACANT = "vacant", pgettext_lazy("seat", "Vacant")
    # Off the island for good, but still in the standings.
    WITHDRAWN = "withdrawn", pgettext_lazy("seat", "Withdrawn")
    # Before the start. The row stays for the log, and a campaign file says if it was a bot.
    REMOVED = "removed", pgettext_lazy("seat", "Removed")
    REMOVED_BOT = "removed_bot", pgettext_lazy("seat", "Removed bot")


REMOVED = (SeatState.REMOVED, SeatState.REMOVED_BOT)
SEATED = tuple(state for state in SeatState if state not in REMOVED)
IN_PLAY = tuple(state for state in SEATED if state != SeatState.WITHDRAWN)
FOR_PEOPLE = tuple(state for state in IN_PLAY if state != SeatState.BOT)
BOT_ORDERS = (SeatState.BOT, SeatState.COVERED)


class InSeatState:
    """The questions that rules and templates ask, of a row or of what a viewer sees of it."""

    state: str

    @property
    def is_bot(self) -> bool:
        return self.state == SeatState.BOT

    @property
    def is_covered(self) -> bool:
        return self.state == SeatState.COVERED

    @property
    def is_vacant(self) -> bool:
        return self.state == SeatState.VACANT

    @property
    def has_left(self) -> bool:
        return self.state == SeatState.WITHDRAWN

    @property
    def bot_orders(self) -> bool:
        return self.state in BOT_ORDERS
