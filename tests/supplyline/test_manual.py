import re
from html import unescape
from pathlib import Path

import pytest
from django.urls import reverse
from markdown_it import MarkdownIt
from pytest_django.asserts import assertContains

from rulesets.systems.files import preset
from supplyline.manual import pages
from supplyline.manual.screens import EXPLAINED_IN, OTHER_GAMES, WITHOUT_ORDERS
from tests.campaign.club import Club
from tests.site_map import named_routes

ROOT = Path(__file__).parents[2]
TEXTS = [*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")]
PACKAGES = "battles|campaign|rulesets|supplyline|tests|tools"


def exists(place):
    name, _, anchor = place.partition("#")
    return name in pages.files() and (
        not anchor or anchor in [heading.anchor for heading in pages.page_named(name).headings]
    )


def inlines(kind):
    parser = MarkdownIt().enable("table")
    for path in TEXTS:
        for token in parser.parse(path.read_text("utf-8")):
            yield from ((path, child) for child in token.children or () if child.type in kind)


def test_every_link_leads_to_a_file_and_its_heading():
    broken = []
    for path, link in inlines(("link_open", "image")):
        address = link.attrGet("href") or link.attrGet("src")
        file, _, anchor = address.partition("#")
        target = (path.parent / file).resolve() if file else path
        name = f"{target.parent.name}/{target.stem}"
        is_found = exists(f"{name}#{anchor}") if name in pages.files() else target.exists()
        if not (is_found or "://" in address):
            broken.append(f"{path.name}: {address}")
    assert not broken


def is_in_the_code(name):
    """A module or package, or a name that one of them holds."""
    path, *rest = name.split(".")
    path = ROOT / path
    while rest and path.is_dir() and any(path.glob(f"{rest[0]}*")):
        path /= rest.pop(0)
    file = path / "__init__.py" if path.is_dir() else path.with_suffix(".py")
    return file.exists() and all(re.search(rf"\b{n}\b", file.read_text("utf-8")) for n in rest)


def test_every_path_and_module_that_is_named_exists():
    missing = []
    for path, code in inlines(("code_inline",)):
        name = code.content
        if re.search(r"[A-Z]{4}\b.*/|/[A-Z]{4}|\.(json|zip|sqlite3|toml|csv)$", name):
            continue  # a pattern, or a user's file
        if re.fullmatch(rf"({PACKAGES}|bin|docs|locale|static|templates)/[\w./-]*", name):
            is_found = (ROOT / name).exists()
        else:
            is_found = not re.fullmatch(rf"({PACKAGES})(\.\w+)+", name) or is_in_the_code(name)
        if not is_found:
            missing.append(f"{path.name}: {name}")
    assert not missing


def test_every_screen_leads_to_a_heading_that_exists():
    places = (*EXPLAINED_IN.values(), *WITHOUT_ORDERS.values(), *OTHER_GAMES.values())
    assert not [place for place in places if not exists(place)]
    assert not (EXPLAINED_IN | WITHOUT_ORDERS).keys() - dict(named_routes()).keys()


@pytest.mark.django_db
def test_a_visitor_reads_every_page_from_the_contents_and_no_link_is_dead(client):
    listed = re.findall(r'href="/manual/(\S+)/"', client.get("/manual/").text)
    assert sorted(listed) == sorted(pages.files())
    for name in listed:
        page = client.get(f"/manual/{name}/")
        assertContains(page, "<h1", count=1)
        for address in re.findall(r'<a href="([^"#]+)', pages.page_named(name).body):
            assert "://" in address or exists(unescape(address)[len("/manual/") : -1])
    for odd in ("players/none", "players", "../README", "players/../../README", "players/dice.md"):
        assert client.get(f"/manual/{odd}/").status_code == 404


@pytest.mark.django_db
def test_a_campaigns_help_is_for_its_kind_of_campaign():
    for club, name in (Club(), "playing"), (Club(system=preset("league")), "rounds"):
        page = club.client("p1").get(reverse("campaign", args=[club.id]))
        assertContains(page, f'href="/manual/players/{name}/"')
