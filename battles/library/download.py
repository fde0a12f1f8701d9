"""An army list as a file to save."""

from django.http import HttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from battles.forces import Roster
from battles.rosters.writing import write_csv

MAX_STEM = 50  # characters of up to four bytes each, in a file name of at most 255 bytes


def csv_download(roster: Roster, name: str, *, is_urban_war: bool = True) -> HttpResponse:
    stem = slugify(name, allow_unicode=True)[:MAX_STEM] or "list"
    return HttpResponse(
        write_csv(roster, is_urban_war=is_urban_war).encode("utf-8-sig"),
        content_type="text/csv; charset=utf-8",
        headers={"Content-Disposition": content_disposition_header(True, f"{stem}.csv")},
    )
