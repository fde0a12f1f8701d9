"""A campaign's book, read from the events of its live turns."""

from campaign.models import Campaign
from rulesets.facts import read_fact
from rulesets.systems import rounds  # noqa: F401  (it imports every kind of fact)
from rulesets.systems.book import Book, booked_kinds


def book_of(campaign: Campaign, *, upto: int | None = None) -> Book:
    """One query. With `upto`, as it stood at the end of that round."""
    events = campaign.events.filter(turn__is_live=True, kind__in=booked_kinds())
    if upto is not None:
        events = events.filter(turn__number__lte=upto)
    rows = events.order_by("turn__number", "pk").values_list("turn__number", "kind", "data")
    return Book().after((number, read_fact(kind, data)) for number, kind, data in rows)
