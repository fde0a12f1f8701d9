"""The feed: results, stories, photos and announcements, for all who may watch the campaign."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from itertools import islice
from typing import Any, Literal

from django.db.models import F, Q, QuerySet
from django.urls import reverse

from battles.core.cast import Seated, name_of
from battles.models import Story
from campaign.models import Campaign, Event
from campaign.reports.wording import Narrator
from campaign.visibility.access import ANYONE, Viewer
from campaign.visibility.events import events_seen_by
from rulesets.systems.book import battle_key
from supplyline.names import former, worded
from supplyline.phrases import listed

LATEST = 6
ANNOUNCEMENT = "announcement"
_ON_THE_MAP = ("battle_won", "battle_drawn")
_RESULTS = ("counted", "challenge_forfeited", *_ON_THE_MAP)
_TAKEN_BACK = ("uncounted", "called_off", "voided")
_MOVES = ("changed_hands", "bought", "place_given")
_ENDINGS = ("ended", "victory")


@dataclass(frozen=True)
class FeedItem:
    kind: Literal["result", "place", "ending", "story", "announcement"]
    id: int
    at: datetime
    text: str
    author: str = ""
    about: str = ""  # the game that a story tells of
    url: str = ""
    photos: Sequence[str] = ()


def latest_items(
    campaign: Campaign,
    seats: Mapping[str, Seated],
    zones: Mapping[str, str] | None = None,
    count: int = LATEST,
    viewer: Viewer = ANYONE,
) -> list[FeedItem]:
    """Newest first, in two queries. `campaign/feed/_latest.html` shows them."""
    items = [
        *islice(_from_the_log(campaign, viewer, seats, zones or {}, count), count),
        *_stories(campaign, seats, count),
    ]
    return sorted(items, key=lambda item: (item.at, item.id), reverse=True)[:count]


def _announcement(event: Event, seats: Sequence[Seated]) -> FeedItem:
    imported = worded(event.data.get("actor_name") or former())
    author = name_of(event.actor, seats) if event.actor else imported
    return FeedItem("announcement", event.pk, event.at, event.data["text"], author)


def _from_the_log(
    campaign: Campaign,
    viewer: Viewer,
    seats: Mapping[str, Seated],
    zones: Mapping[str, str],
    count: int,
) -> Iterator[FeedItem]:
    seated = list(seats.values())
    names = {key: seat.name for key, seat in seats.items()}
    narrator = Narrator(campaign.system, names, zones, seated)
    played = Q(kind__in=(*_RESULTS, *_TAKEN_BACK, *_MOVES, *_ENDINGS), turn__is_live=True)
    # Going back to an earlier round unsays no announcement.
    events = events_seen_by(campaign, viewer).filter(played | Q(kind=ANNOUNCEMENT))
    events = events.select_related("actor")
    told: set[str] = set()  # only the last word on a game, or on a place in a round, stands
    for event in _in_pages(events.annotate(number=F("turn__number")).order_by("-at", "-pk"), count):
        data = event.data
        if event.kind == ANNOUNCEMENT:
            yield _announcement(event, seated)
        elif event.kind in _ENDINGS:
            yield FeedItem("ending", event.pk, event.at, narrator.line(event).text)
        elif event.kind in _MOVES:
            sale = data.get("sale")
            move = repr(
                (event.number, sale[0], sale[3]) if sale else (event.number, data["place"], "")
            )
            if move not in told:
                yield FeedItem("place", event.pk, event.at, narrator.line(event).text)
            told.add(move)
        else:
            game = data.get("game") or battle_key(
                event.number, data["zone"], is_event=data.get("is_event", False)
            )
            if game not in told and event.kind in _RESULTS:
                has_battle = event.kind != "challenge_forfeited"
                url = reverse("game_battle", args=[campaign.pk, game]) if has_battle else ""
                yield FeedItem("result", event.pk, event.at, narrator.line(event).text, url=url)
            told.add(game)


def _in_pages(events: QuerySet[Any], wanted: int) -> Iterator[Any]:
    """The first page nearly always holds enough, however long the log is."""
    start, size = 0, 4 * wanted
    while True:
        yield from (page := list(events[start : start + size]))
        if len(page) < size:
            return
        start, size = start + size, 16 * size


def _stories(campaign: Campaign, seats: Mapping[str, Seated], count: int) -> list[FeedItem]:
    """A row for each photo, which saves a query for them."""
    newest = Story.objects.filter(
        battle__contest__turn__campaign=campaign, battle__contest__turn__is_live=True
    ).order_by("-at", "-pk")
    rows = (
        Story.objects.filter(pk__in=newest.values("pk")[:count])
        .select_related("author")
        .annotate(photo=F("photos__pk"), sides=F("battle__contest__terms__sides"))
        .order_by("pk", "photo")
    )
    photos: dict[int, list[str]] = defaultdict(list)
    for row in rows:
        if row.photo:
            photos[row.pk].append(reverse("battle_photo", args=[row.battle_id, row.photo]))
    return [
        FeedItem(
            kind="story",
            id=story.pk,
            at=story.at,
            text=story.text,
            author=story.author_name or name_of(story.author, seats.values()),
            about=listed(seats[key].name for key in story.sides if key in seats),
            url=reverse("battle_stories", args=[story.battle_id]),
            photos=photos[story.pk],
        )
        for story in dict.fromkeys(rows)
    ]
