import json
from functools import partial

import pytest
from django.template import Context, Template
from django.urls import reverse
from django.utils import translation
from django.utils.translation import gettext, gettext_lazy

from battles.rosters.reading import read_roster
from battles.web.lobby.forms import GameForm
from battles.web.matches.forms import JoinMatchForm
from campaign.maps.generator import generate
from campaign.maps.mapfile import read_map, write_map
from campaign.models import Campaign
from campaign.people import seats
from campaign.web.people.forms import JoinForm
from rulesets.lettering import legible
from supplyline.accounts.forms import ProfileForm
from supplyline.refusal import Refused
from tests.campaign.club import Club, small_chart

KEPT = [
    "👩\u200d👩\u200d👧",
    "❤\ufe0f",
    "🏴\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f",
    "می\u200cخواهم",
    "דוד בן־גוריון",
    "محمد علي",
    "क्\u200dष",
    "Zoë",
]
INVISIBLE = ["\u200b", "\u202e", "\u200d", "\u3164", "\u2800 \ufe0f", "\u2060\xad", "\U000e0041"]


@pytest.mark.parametrize("name", KEPT)
def test_joiners_and_right_to_left_names_are_kept(name):
    assert legible(name) == name


@pytest.mark.parametrize(
    "form", [partial(JoinForm, Campaign()), JoinMatchForm, GameForm, ProfileForm]
)
@pytest.mark.django_db
def test_every_form_drops_overrides_and_refuses_what_cannot_be_seen(form):
    for name in INVISIBLE:
        assert "name" in form(data={"name": name}).errors
    typed = form(data={"name": "\u202eEvil\u2067 \u200bEd\u200f"})
    typed.is_valid()
    assert typed.cleaned_data["name"] == "Evil Ed"


@pytest.mark.django_db
def test_sign_up_refuses_an_invisible_name(client):
    typed = {"name": "\u200b", "email": "a@example.org", "password1": "a long password"}
    assert set(client.post(reverse("account_signup"), typed).context["form"].errors) == {"name"}


@pytest.mark.django_db
@pytest.mark.parametrize("twin", ["RED", "R\u200ded", "Ｒｅｄ", "Red\ufe0f"])
def test_a_seat_cannot_pass_for_another(twin):
    with pytest.raises(Refused, match="already a player"):
        seats.seat(Club(start=False).campaign, name=twin, faction="VASA", user=None)


def test_names_from_files_follow_the_same_rule():
    roster = read_roster("Name,Points\n\u202eBoss,20".encode()).roster
    assert roster.models[0].name == "Boss"
    file = json.loads(write_map(small_chart()))
    file["map"]["name"] = "\u202eIsle"
    file["map"]["zones"][0]["name"] = "\u200b"
    chart = read_map(json.dumps(file).encode()).chart
    assert (chart.name, chart.zones[0].name) == ("Isle", "isle")


def test_a_generated_island_has_a_name_of_its_own():
    assert len({generate(2, seed).name for seed in (1, 2)} - {""}) == 2


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("Ashfall", "d’Ashfall"),
        ("Élodie", "d’Élodie"),
        ("Yves", "d’Yves"),
        ("Yann", "de Yann"),
        ("Hawk Bay", "de Hawk Bay"),
        ("Corte de Ash", "de Corte de Ash"),
        ("8 Ball", "de 8 Ball"),
    ],
)
def test_french_elides_before_a_name_and_never_inside_one(name, words):
    page = "{% load i18n %}{% blocktranslate %}The seat of {{ name }}{% endblocktranslate %}"
    with translation.override("fr"):
        assert Template(page).render(Context({"name": name})).endswith(words)
        for translate in (gettext, gettext_lazy):
            assert (translate("The seat of %(name)s") % {"name": name}).endswith(words)
