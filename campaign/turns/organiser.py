"""The campaign as the organiser of its battles."""

from functools import partial
from typing import Any

from django.db.models import Case, F, Q, When
from django.urls import reverse

from battles.core.organisers import Setting
from battles.models import Battle
from campaign.models import Campaign, Contest
from campaign.models.seat_states import SEATED
from campaign.reports.place_cards import cards_at
from campaign.state.locking import wake_worker
from campaign.state.position import Position
from supplyline.mail.messages import Link, Section

NAME = "campaign"


def describe(battle: Battle) -> Setting:
    """An arbiter's own battle goes to a co-arbiter or, failing one, to the uninvolved players.

    A teammate's battle is their own.
    """
    contest = (
        Contest.objects.select_related("turn__campaign")
        .defer("turn__opening", "turn__before_results", "turn__closing")
        .get(battle=battle)
    )
    campaign = contest.turn.campaign
    members = list(campaign.members.select_related("user"))
    in_supply = Q(supply_line__is_supplied=True, headquarters__zone__owner=F("pk"))
    players = campaign.players.annotate(is_supplied=Case(When(in_supply, then=True)))
    seats = {player.user_id: player.holder for player in players}
    sides = contest.value.sides
    involved = {player.holder for player in players if player.key in sides}
    uninvolved = [member for member in members if seats.get(member.user_id) not in involved]
    referees = [member.user for member in uninvolved if member.is_arbiter]
    # A player has a stake in every battle, so they are called in only where one is stuck.
    is_stuck = campaign.system.waits_in(contest.turn.number) and battle.deadline is None
    if not referees and (battle.state != Battle.State.OPEN or is_stuck):
        referees = [member.user for member in uninvolved if member.user_id in seats]
    needs_supply = campaign.system.lists_need_supply
    is_abandoned = not contest.turn.is_live or (battle.is_settled and contest.is_replaced)
    return Setting(
        is_public=campaign.is_public,
        watchers=frozenset(member.user_id for member in members),
        arbiters=tuple(member.user for member in members if member.is_arbiter),
        referees=tuple(referees),
        seats=tuple(player for player in players if player.state in SEATED),
        teams={p.user_id: p.team for p in players if p.user_id and p.team},
        is_closed=campaign.status == Campaign.Status.OVER or is_abandoned,
        is_paused=bool(campaign.paused_at or campaign.set_aside_at),
        is_abandoned=is_abandoned,
        event_scenario=contest.scenario,
        pack=campaign.pack,
        initiative=tuple(contest.turn.initiative),
        home=Link(campaign.name, campaign.get_absolute_url()),
        night=contest.turn.night,
        list_paths={side: reverse("detachment", args=[campaign.pk, side]) for side in sides},
        frozen=frozenset(p.key for p in players if needs_supply and not p.is_supplied),
        list_urls={player.key: player.list_url for player in players if player.list_url},
        after_paths={
            side: reverse("after_game", args=[campaign.pk, side, contest.game])
            for side in (sides if campaign.system.units and contest.turn.is_live else ())
        },
        is_urban_war=campaign.is_urban_war,
        is_on_a_map=contest.zone_id is not None and campaign.system.orders is not None,
        briefing=partial(_briefing, contest)
        if campaign.system.places and not is_abandoned
        else list,
    )


def _briefing(contest: Contest) -> list[Section]:
    position = Position(contest.turn.campaign)
    state = position.state(contest.turn)
    cards, game = cards_at(position, state), state.book.games.get(contest.game)
    return cards.briefing(game) if cards and game else []


def on_battle_changed(*, battle_id: int, **_signal: Any) -> None:
    """Runs after the battle's own commit, so no lock is taken battle first."""
    contests = Contest.objects.filter(battle_id=battle_id)
    for campaign_id in contests.values_list("turn__campaign_id", flat=True):
        Campaign.objects.filter(pk=campaign_id).update(version=F("version") + 1)
        wake_worker(campaign_id)
