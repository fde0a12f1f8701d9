from decimal import Decimal

import pytest
from django.test import Client
from django.urls import reverse

from battles.forces import Extra, Model, Roster
from battles.library import kept_lists
from battles.library.samples import sample_forces
from battles.models import ArmyList
from battles.rosters.reading import read_roster
from campaign.models import Fighter, SupplyLine
from rulesets.island.state import wounds
from tests.campaign.club import Club, new_user, roster
from tests.sending import drawn

pytestmark = pytest.mark.django_db
RAIDERS = Roster(
    models=(
        Model(name="=Ana", points=34, commander=True, profile={"move": 4}, rules=("Bulk",)),
        *[Model(name="<b>Éclaireur", points=Decimal("12.5"))] * 2,
    ),
    extras=(Extra(name="Radio", points=5),),
)


def signed_in(user):
    client = Client()
    client.force_login(user)
    return client


def saving(text):
    return {"action": "save", "text": text}


def seat(club, name, which="detachment"):
    return reverse(name, args=[club.id, "p1", which])


def serving(club):
    return Fighter.objects.filter(player__campaign=club.id, is_retired=False)


@pytest.mark.parametrize(
    ("name", "file"),
    [('../a"\r\nb', 'filename="a-b.csv"'), ("=?*", 'filename="list.csv"'), ("隊", "%E9%9A%8A.csv")],
)
def test_a_download_has_a_safe_name_and_reads_back_the_same(name, file):
    kept = kept_lists.keep(roster=RAIDERS, name=name, by=new_user())
    response = signed_in(kept.user).get(reverse("library_csv", args=[kept.pk]))
    assert response["Content-Disposition"].endswith(file)
    assert read_roster(response.content).roster == kept.roster
    assert kept.roster.points == 64


def test_only_its_owner_reaches_a_list():
    club = Club()
    kept = kept_lists.keep(roster=RAIDERS, name="Ambush", by=club.user("p2"))
    rival = signed_in(new_user(is_staff=True, is_superuser=True))
    for page in ("list", "edit", "csv", "delete", "duplicate"):
        address = reverse(f"library_{page}", args=[kept.pk])
        ask = "post" if page == "duplicate" else "get"
        assert getattr(Client(), ask)(address).url.startswith(reverse("account_login"))
        assert getattr(rival, ask)(address).status_code == 404
        rival.post(address, {"name": "Mine", **saving("Spy 1")})
    assert ArmyList.objects.get().roster == kept.roster
    for source in (kept.pk, "x", 10**30):
        assert club.client("p1").get(seat(club, "rebuild"), {"list": source}).status_code == 404
    assert club.client("p2").post(seat(club, "list_to_library")).status_code == 403
    admin = reverse("admin:battles_armylist_changelist")
    for address in (reverse("library"), admin, f"{admin}{kept.pk}/change/"):
        page = rival.get(address)
        assert page.status_code == 200
        assert "Ambush" not in page.text
        assert "claireur" not in page.text


def test_a_double_tap_makes_one_copy_and_a_second_duplicate_makes_another():
    kept = kept_lists.keep(roster=RAIDERS, name="Raiders", by=new_user())
    client, path = signed_in(kept.user), reverse("library_duplicate", args=[kept.pk])
    for form in (drawn(client), drawn(client)):
        assert len({client.post(path, form)["Location"] for _tap in range(2)}) == 1
    names = [each.name for each in ArmyList.objects.order_by("pk")]
    assert names == ["Raiders", "Raiders (copy)", "Raiders (copy) 2"]


def test_a_full_library_refuses_and_keeps_what_was_typed(monkeypatch):
    monkeypatch.setattr(kept_lists, "MAX_LISTS", 2)
    kept = kept_lists.keep(roster=RAIDERS, name="x" * 120, by=new_user())
    client = signed_in(kept.user)
    client.post(reverse("library_duplicate", args=[kept.pk]))
    refused = client.post(reverse("library_new"), saving("Titan 9000"))
    assert refused.status_code == 422
    assert "library is full" in refused.text
    assert "Titan" in refused.text
    client.post(reverse("library_sample", args=["vasa"]))
    assert [each.name[-6:] for each in ArmyList.objects.order_by("pk")] == ["xxxxxx", "(copy)"]


@pytest.mark.parametrize("name", [" \x00", "y" * 121])
def test_a_bad_name_is_refused(name):
    kept = kept_lists.keep(roster=RAIDERS, name="Raiders", by=new_user())
    page = signed_in(kept.user).post(kept.get_absolute_url(), {"name": name})
    assert (page.status_code, ArmyList.objects.get().name) == (422, "Raiders")
    assert "&lt;b&gt;Éclaireur" in page.text


def test_each_faction_has_a_sample_of_its_own_with_its_label():
    samples = sample_forces().values()
    assert len({sample.models[0].name for sample in samples}) == 8
    assert all("house values" in sample.name and sample.points <= 300 for sample in samples)


def test_a_copy_between_campaigns_leaves_wounds_and_deaths_behind():
    old, new = Club(), Club()
    user = old.user("p1")
    new.campaign.members.filter(user=new.user("p1")).update(user=user)
    new.campaign.players.filter(key="p1").update(user=user)
    client = signed_in(user)
    client.post(seat(old, "rebuild"), saving("Ana 34\nBo 20\nCy 10\nExtra: Radio 5"))
    serving(old).filter(name="Ana").update(marks=wounds(arm=1, leg=2))
    serving(old).filter(name="Bo").update(state="dead")
    client.post(seat(old, "list_to_library"))
    kept = ArmyList.objects.get()
    assert kept.roster.points == 49

    preview = client.get(seat(new, "rebuild"), {"list": kept.pk})
    assert not serving(new).exists()
    client.post(seat(new, "rebuild"), saving(preview.context["editor"].draft))
    fresh = {("Ana", "fit", 0, 0), ("Cy", "fit", 0, 0)}
    assert {(m.name, m.state, m.arm, m.leg) for m in map(Fighter.fielded, serving(new))} == fresh
    assert "49 pts" in client.get(reverse("detachment", args=[new.id, "p1"])).text

    client.post(seat(old, "rebuild"), saving("Di 1"))
    assert ArmyList.objects.get().roster == kept.roster
    client.post(reverse("library_edit", args=[kept.pk]), saving("Ana 9000"))
    assert ArmyList.objects.get().roster.points == 9000
    client.post(reverse("library_delete", args=[kept.pk]))
    assert sorted(serving(new).values_list("points", flat=True)) == [10, 34]


def test_the_limit_and_the_freeze_apply_to_a_list_from_the_library():
    club = Club()
    client = club.client("p1")
    kept = kept_lists.keep(roster=roster("Ana", points=250), name="Big", by=club.user("p1"))
    preview = client.get(seat(club, "rebuild", "garrison"), {"list": kept.pk})
    assert "50 over the limit" in preview.text
    draft = saving(preview.context["editor"].draft)
    assert client.post(seat(club, "rebuild", "garrison"), draft).status_code == 422
    assert not serving(club).exists()
    client.post(seat(club, "rebuild"), saving("Di 1"))
    SupplyLine.objects.update(is_supplied=False)
    assert client.get(seat(club, "rebuild"), {"list": kept.pk}).status_code == 302
    assert client.post(seat(club, "rebuild"), draft).status_code == 422
    assert list(serving(club).values_list("points", flat=True)) == [1]
