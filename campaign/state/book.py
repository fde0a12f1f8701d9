"""A campaign's book, read from the events of its live turns."""

from collections.abc import Collection

from campaign.models import Campaign, Event
from rulesets.facts import Fact, read_fact
from rulesets.systems import rounds  # noqa: F401  (it imports every kind of fact)
from rulesets.systems.book import Book, booked_kinds


def book_of(campaign: Campaign, *, upto: int | None = None) -> Book:
    """One query. With `upto`, as it stood at the end of that round."""
    return books_of([campaign.pk], upto=upto)[campaign.pk]


def books_of(campaign_ids: Collection[int], *, upto: int | None = None) -> dict[int, Book]:
    events = Event.objects.filter(
        campaign__in=campaign_ids, turn__is_live=True, kind__in=booked_kinds()
    )
    if upto is not None:
        events = events.filter(turn__number__lte=upto)
    rows = events.order_by("turn__number", "pk")
    facts: dict[int, list[tuple[int, Fact]]] = {pk: [] for pk in campaign_ids}
    for pk, number, kind, data in rows.values_list("campaign", "turn__number", "kind", "data"):
        facts[pk].append((number, read_fact(kind, data)))
    return {pk: Book().after(theirs) for pk, theirs in facts.items()}
