import pytest
from django.urls import reverse

from campaign.setup.pasted_places import read_places
from rulesets.systems.files import preset
from supplyline.refusal import Refused
from tests.campaign.places.clubs import free_places, log_of, name_of, page, turf_war

TURF = preset("turf-war")
RATWAY = {"name": "Ratway", "value": 2, "yields": {"credits": "d6*10"}}


@pytest.mark.parametrize(
    "text",
    [
        "```\nName\tValue\tYields\nRatway\t2\td6*10 credits\nTotal\t2\n```",
        "\ufeffOur turf;;\r\n\r\nVALUE;Territory;Credits\r\n2,0;Ratway;D6 x 10\r\n;;\r\n",
        '"name","worth","income","notes"\n"Ratway","2","Credits: d6×10","a, b"',
        "| Nom | Valeur | Revenus |\n|---|---|---|\n| Ratway | 2 | d6*10 |",
    ],
)
def test_a_spreadsheet_reads_the_same_however_it_was_saved(text):
    assert read_places(text, TURF).rows == [RATWAY]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Ratway\t2", "row of headings"),
        ("Name,Value\nRatway,1.5", "Row 2: The value “1.5”"),
        ("Name,Yields\n\nRatway,3 fame", "Row 3: “3 fame” cannot be read"),
        ("Name,Boon\nRatway,Run, then hide", "more cells"),
        ("Name,Value\n,2", "needs a name"),
        ("Name,Zone\nRatway,North", "say the same"),
    ],
)
def test_what_is_unclear_is_refused_with_its_cause(text, cause):
    with pytest.raises(Refused, match=cause):
        read_places(text, TURF)


def send(club, do, **data):
    url = reverse("place_table", args=[club.id])
    return club.client(club.arbiter).post(url, {"do": do, **data}, follow=True)


@pytest.mark.django_db
def test_pasted_cards_are_played_with_and_homes_are_added():
    club = turf_war(2, start=False)
    send(club, "make", players=2)
    assert club.campaign.zones.count() == 6
    send(club, "paste", text="Name;Value\nClinic 2;\nRatway;5", replace="on")
    club.start()
    zones = club.campaign.zones
    assert sorted(zones.values_list("name", "kind", "value")) == [
        *(("Clinic 2", "Clinic", None), ("Hideout 1", "Hideout", None)),
        *(("Hideout 2", "Hideout", None), ("Ratway", "", 5)),
    ]
    assert {name_of(club, key) for key in club.book.realm.owners} == {"Hideout 1", "Hideout 2"}
    exported = page(club, "places_csv").content.decode()
    assert "That would change nothing." in send(club, "paste", text=exported).text


@pytest.mark.django_db
def test_an_arbiter_who_plays_needs_consent_and_saves_only_what_they_changed():
    club = turf_war(2, arbiter_plays=True)
    key = free_places(club)[0]
    rows = page(club, "place_table").context["table"].rows
    form = {f.html_name: f.value() or "" for row in rows for f in row}
    club.campaign.zones.filter(key=key).update(boon="From another arbiter.")
    assert "whole number" in send(club, "save", **form | {f"{key}-value": "lots"}).text
    send(club, "save", **form | {f"{key}-value": "9", "_1-name": "Ratway"})
    assert club.campaign.zones.get(key=key).value is None
    club.agree()
    zone = club.campaign.zones.get(key=key)
    assert (zone.value, zone.boon) == (9, "From another arbiter.")
    assert any(f"Red changed the places: {zone.name} (Value: 9)" in line for line in log_of(club))
    assert "Ratway" in page(club, "campaign").text
