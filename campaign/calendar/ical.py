"""Entries as iCalendar. Times are in UTC, which each calendar shows in its own zone."""

from collections.abc import Iterable
from datetime import UTC, datetime, timedelta
from urllib.parse import urlsplit

from django.conf import settings
from django.utils import timezone
from icalendar import Calendar, Event, Timezone, TimezoneStandard, vDuration

from campaign.calendar.entries import CalendarEntry
from supplyline.site import absolute

REFRESH = timedelta(hours=1)


def as_ical(entries: Iterable[CalendarEntry]) -> bytes:
    calendar = Calendar()
    calendar.add("prodid", "-//Supplyline//Calendar//EN")
    calendar.add("version", "2.0")
    calendar.add("x-wr-calname", "Supplyline")
    calendar.add("refresh-interval", vDuration(REFRESH), parameters={"VALUE": "DURATION"})
    for entry in entries:
        calendar.add_component(_event(entry))
    if not calendar.subcomponents:  # RFC 5545 requires one, and some readers insist
        calendar.add_component(_utc())
    return bytes(calendar.to_ical())


def _utc() -> Timezone:
    zone, standard = Timezone(), TimezoneStandard()
    zone.add("tzid", "UTC")
    standard.add("dtstart", datetime(1970, 1, 1))
    standard.add("tzoffsetfrom", timedelta(0))
    standard.add("tzoffsetto", timedelta(0))
    zone.add_component(standard)
    return zone


def _event(entry: CalendarEntry) -> Event:
    event, start = Event(), entry.at.astimezone(UTC)
    event.add("uid", f"{entry.key}@{urlsplit(settings.SITE_URL).hostname}")
    event.add("sequence", entry.sequence)
    event.add("dtstamp", timezone.now())
    event.add("dtstart", entry.night or start)
    if entry.length:
        event.add("dtend", start + entry.length)
    else:
        event.add("transp", "TRANSPARENT")
    event.add("summary", entry.summary)
    event.add("url", absolute(entry.path))
    event.add("description", absolute(entry.path))  # not every calendar shows the URL
    if entry.venue:
        event.add("location", entry.venue)
    return event
