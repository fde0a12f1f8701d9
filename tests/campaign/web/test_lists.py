import pytest
from django.test import Client
from django.urls import reverse

from battles.rosters.reading import read_roster
from campaign.models import Fighter, Injury, SupplyLine
from tests.campaign.club import Club

pytestmark = pytest.mark.django_db


def url(club, name, key="p1", *which):
    return reverse(name, args=[club.id, key, *which])


def save(club, who, text, key="p1", which="detachment"):
    return club.client(who).post(url(club, "rebuild", key, which), {"action": "save", "text": text})


def serving(club, garrison=False):
    fighters = Fighter.objects.filter(player__campaign=club.id, is_retired=False)
    return [f.name for f in fighters.filter(in_garrison=garrison).order_by("position")]


@pytest.mark.parametrize("start", [False, True])
def test_a_player_builds_both_lists(start):
    club = Club(start=start)
    assert save(club, "p1", "Ana 34\n2 Marine 20 each").status_code == 302
    assert save(club, "p1", "Guard 15", which="garrison").status_code == 302
    assert (serving(club), serving(club, True)) == (["Ana", "Marine", "Marine"], ["Guard"])
    assert "74 pts" in club.client("p1").get(url(club, "detachment")).text
    download = club.client("p1").get(url(club, "list_csv", "p1", "detachment"))
    assert read_roster(download.content).roster.points == 74


def test_the_garrison_has_its_own_limit():
    club = Club()
    assert save(club, "p1", "Guard 201", which="garrison").status_code == 422
    assert serving(club, True) == []


def test_a_list_is_closed_to_everyone_else():
    club = Club()
    club.enlist("p1", "Ana")
    for address in (
        url(club, "detachment"),
        url(club, "rebuild", "p1", "detachment"),
        url(club, "list_csv", "p1", "garrison"),
    ):
        assert Client().get(address).status_code == 302
        for who in ("p2", club.arbiter):
            assert club.client(who).get(address).status_code == 403
    assert save(club, "p2", "Spy 1").status_code == 403
    assert serving(club) == ["Ana"]


def test_an_arbiter_keeps_the_list_of_a_seat_with_no_account():
    club = Club(players=1, proxies=1)
    assert save(club, "p1", "Spy 1", key="p2").status_code == 403
    assert save(club, club.arbiter, "Ana 34", key="p2").status_code == 302
    assert serving(club) == ["Ana"]


def test_a_player_who_is_cut_off_sees_why_and_cannot_rebuild():
    club = Club()
    club.enlist("p1", "Ana")
    SupplyLine.objects.update(is_supplied=False)
    Injury.objects.create(
        fighter=Fighter.objects.get(), turn=club.turn, name="Ana", die=6, modifier=-1, fate="arm"
    )
    page = club.client("p1").get(url(club, "rebuild", "p1", "detachment"), follow=True).text
    assert "cut off at the last supply check" in page
    assert "Arm wound" in page
    refused = save(club, "p1", "Newcomer 20")
    assert (refused.status_code, serving(club)) == (422, ["Ana"])
    assert "Newcomer" in refused.text


@pytest.mark.parametrize("script", [True, False])
def test_building_a_list_on_a_phone(browser, live_server, script):
    club = Club()
    with browser.new_context(
        viewport={"width": 390, "height": 800}, java_script_enabled=script
    ) as context:
        cookies = club.client("p1").cookies.items()
        context.add_cookies(
            [{"name": k, "value": v.value, "url": live_server.url} for k, v in cookies]
        )
        page = context.new_page()
        page.goto(live_server.url + url(club, "rebuild", "p1", "detachment"))
        for field, value in {"quantity": "2", "name": "Marine", "each": "20,5"}.items():
            page.locator(f".editor-row [name={field}]").first.fill(value)
        if script:
            page.get_by_text("41 of 300 points").wait_for()
            page.get_by_text("Paste a list").click()
            page.get_by_label("Your list as text").fill("Ana 301")
            page.get_by_text("301 of 300 points").wait_for()
            page.get_by_label("Your list as text").fill("")
        page.locator(".editor-row [name=name]").first.press("Enter")
        page.get_by_role("button", name="Save").click()
        page.get_by_text("The list is saved.").wait_for()
    assert serving(club) == ["Marine", "Marine"]
