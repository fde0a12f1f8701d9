import pytest
from django.urls import reverse

from battles.lobby import games
from battles.lobby import seats as lobby
from battles.models import Table
from battles.outcome import Outcome
from battles.results import reporting
from campaign.arbiter.rollback import roll_back
from campaign.arbiter.undo import undo_result
from campaign.archive.exporting import document_of
from campaign.models import ConsentRequest
from campaign.people import seat_names
from campaign.reports.history import full_log, lines_of
from campaign.visibility.access import admit
from supplyline.accounts.models import User
from supplyline.mail.models import Letter
from supplyline.refusal import Refused
from tests.campaign.club import Club, roster

pytestmark = pytest.mark.django_db


def rename(club, who, name):
    return club.client(who).post(
        reverse("my_place", args=[club.id]), {"do": "rename", "name": name}
    )


def set_profile(club, who, name):
    typed = {"name": name, "language": "en", "time_zone": "UTC"}
    return club.client(who).post(reverse("profile"), typed, follow=True)


def names(club):
    return [player.name for player in club.campaign.players.order_by("pk")]


def meet(club):
    club.play(p1="scout bog", p2="scout elm")
    club.play(p1="scout core", p2="scout core")
    return club.battle("core")


def log_of(club):
    return [line.text for line in lines_of(club.campaign, full_log(club.campaign))]


def test_a_new_name_reaches_the_history_and_the_battles():
    club = Club()
    battle = meet(club)
    assert rename(club, "p1", "Crimson").status_code == 302
    assert "Crimson scouted Bog." in log_of(club)
    assert "Red is now Crimson" in log_of(club)[0]
    assert [side.name for side in battle.sides.all()] == ["Crimson", "Blue"]
    assert "Crimson" in club.client("p2").get(club.campaign.get_absolute_url()).text


@pytest.mark.parametrize("name", ["BLUE", "\u200b", "@former 1", "x" * 61])
def test_a_bad_name_is_refused_beside_its_field(name):
    club = Club()
    page = rename(club, "p1", name)
    assert (page.status_code, set(page.context["rename"].errors)) == (422, {"name"})
    assert names(club) == ["Red", "Blue"]


def test_only_its_holder_or_an_arbiter_renames_a_seat():
    club = Club(1, bots=1, start=False)
    with pytest.raises(Refused, match="Only an arbiter"):
        seat_names.rename(campaign_id=club.id, player_key="p2", name="Dunce", by=club.users["p1"])
    page = reverse("seat", args=[club.id, "p2"])
    club.client(club.arbiter).post(page, {"do": "rename", "name": "Robot"})
    assert names(club) == ["Red", "Robot"]


def test_the_profile_reaches_each_seat_that_has_its_name():
    club = Club()
    red = club.users["p1"]
    game = games.host_game(by=red, name="Night", scenario=Table.Scenario.OPEN, points_limit=300)
    lobby.join(battle_id=game.pk, token=game.join_token, by=red, name="Red", roster=roster("A"))
    set_profile(club, "p1", "Ruby")
    assert (names(club), game.sides.get().name) == (["Ruby", "Blue"], "Ruby")
    page = set_profile(club, "p1", "Blue").text  # a rival has it, so the seat keeps its own
    assert names(club) == ["Ruby", "Blue"]
    assert reverse("my_place", args=[club.id]) in page


def test_a_referee_goes_by_their_seat_and_not_by_an_account_named_like_a_rival():
    club = Club(3, arbiter_plays=True)
    User.objects.filter(pk=club.users["p3"].pk).update(name="Blue")
    battle, referee = meet(club), User.objects.get(pk=club.users["p3"].pk)
    for key in ("p1", "p2"):
        reporting.report(
            battle_id=battle.pk, side_key=key, outcome=Outcome(winner=key), by=club.users[key]
        )
    assert club.client("p1").get(battle.get_absolute_url()).context["sight"].referees == "Green"
    reporting.rule(battle_id=battle.pk, outcome=Outcome(winner="p1"), by=referee, note="So be it")
    assert "Green, as referee" in club.client("p1").get(battle.get_absolute_url()).text
    assert "Green, as referee" in str([letter.message for letter in Letter.objects.all()])
    assert any(line.startswith("Red started the campaign") for line in log_of(club))
    file = document_of(club.campaign, admit(club.arbiter, club.id)[1])
    assert {line["actor"] for line in file["battle_log"] if line["kind"] == "ruled"} == {"Green"}


def test_an_arbiter_with_no_seat_is_not_taken_for_the_player_of_that_name():
    club = Club()
    User.objects.filter(pk=club.arbiter.pk).update(name="Red")
    assert any(line.startswith("Red (not playing) started") for line in log_of(club))


def test_letters_and_requests_call_an_arbiter_who_plays_by_their_seat():
    club = Club(3, arbiter_plays=True)
    battle = meet(club)
    club.settle("core", "p1")
    for user in club.users.values():
        user.name = "Account"
        user.save()

    def seen():
        now = {"turn_id": club.turn.pk, "phase": club.turn.phase}
        return now | {"campaign_id": club.id, "reason": "A slip", "by": club.users["p1"]}

    with club.consent():
        undo_result(battle_id=battle.pk, **seen())
    with club.consent():
        roll_back(to_turn_id=club.turn.pk, **seen())
    now = {"turn": club.turn.pk, "phase": club.turn.phase, "since": 0}
    club.client("p1").post(reverse("sheet", args=[club.id]), now | {"p2": "hold"})
    asked = club.client("p1").get(ConsentRequest.objects.get().get_absolute_url())
    assert asked.context["awaited"] == "Green"
    club.agree()
    letters = str([letter.message for letter in Letter.objects.filter(user=club.users["p2"])])
    for words in ("Red undid the result", "Red went back", "Red entered this order"):
        assert words in letters
    assert "Account" not in letters + str(log_of(club))
