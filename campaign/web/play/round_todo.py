"""How things stand for one viewer in a campaign with no orders, when nothing awaits them."""

from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from campaign.models import Campaign
from campaign.reports.duty_words import DutyButton, DutyNames, Todo, to_the_battle, to_the_board
from campaign.reports.round_words import game_terms, why_the_bye
from campaign.state.progress import BattleSeen
from campaign.visibility.sight import CampaignSight, TurnSeen
from rulesets.systems import challenges
from rulesets.systems.state import State
from supplyline.phrases import listed


def in_the_round(
    campaign: Campaign, sight: CampaignSight, turn: TurnSeen, names: DutyNames
) -> Todo:
    state, me = sight.state, sight.me
    assert state is not None
    if me is None or me.has_left:
        return _watching(sight, turn)
    mine = [b for b in sight.battles if me.key in b.sides and b.game in state.book.games]
    if unsettled := [battle for battle in mine if battle.state != "settled"]:
        return _pending(unsettled[0], me.key, state, turn, names)
    if state.seats[me.key].is_away:
        detail = _("Nobody waits for you, and you get no new game.")
        return Todo("away", _("You are away for this round"), detail)
    for each in challenges.challenges_now(state):
        if each.challenger == me.key and each.status == "open":
            headline = _("You have challenged %(player)s") % {"player": names.seats[each.target]}
            return Todo("challenged", headline, _("They have yet to answer."), turn.deadline)
    if (state.round, me.key) in state.book.byes:
        return Todo("bye", _("You have the bye"), why_the_bye(campaign.system))
    played = [battle for battle in mine if not battle.is_void]
    if played and state.book.games[played[-1].game].round == state.round:
        return _played(played[-1], me.key, sight, turn, names)
    return _without_a_game(campaign, sight, turn, state, me.key)


def _watching(sight: CampaignSight, turn: TurnSeen) -> Todo:
    if turn.phase == "challenges":
        detail = _("Whoever has no game by then is drawn.")
        return Todo("wait", _("Challenges are being made"), detail, turn.deadline)
    return Todo("wait", _("Games are being played"), _left_to_play(sight), turn.deadline)


def _left_to_play(sight: CampaignSight) -> str:
    if left := sum(battle.state != "settled" for battle in sight.battles):
        return ngettext(
            "%(count)d game has no result yet.", "%(count)d games have no result yet.", left
        ) % {"count": left}
    return _("No game is waiting for a result.")


def _pending(battle: BattleSeen, key: str, state: State, turn: TurnSeen, names: DutyNames) -> Todo:
    rivals = {"players": listed(names.seats[side] for side in battle.rivals_of(key))}
    buttons: tuple[DutyButton, ...] = (to_the_battle(battle, names, key),)
    if battle.state == "reported":
        detail = _("If nobody disputes the report, it stands.")
        headline = _("Your result against %(players)s is in") % rivals
        ends = min(filter(None, (battle.stands_at, battle.deadline)), default=None)
        return Todo("wait", headline, detail, ends, buttons)
    detail = ""
    if battle.to_move:
        detail = _("It is %(player)s’s move.") % {"player": names.seats[battle.to_move]}
        buttons = (to_the_board(battle),)
    terms = game_terms(
        state.book.games[battle.game], turn.number, turn.night, names.zones, battle.sharing(key)
    )
    headline = _("You play %(players)s") % rivals
    return Todo("wait", headline, detail, battle.deadline, buttons, terms=terms)


def _played(
    battle: BattleSeen, key: str, sight: CampaignSight, turn: TurnSeen, names: DutyNames
) -> Todo:
    won = key in battle.winners
    if not battle.winners:
        headline = _("You drew with %(players)s")
    else:
        headline = _("You beat %(players)s") if won else _("You lost to %(players)s")
    rivals = [
        names.seats[side]
        for side in battle.rivals_of(key)
        if not battle.winners or (side in battle.winners) != won
    ]
    buttons = (to_the_battle(battle, names, key),)
    return Todo(
        "played", headline % {"players": listed(rivals)}, _left_to_play(sight), None, buttons
    )


def _without_a_game(
    campaign: Campaign, sight: CampaignSight, turn: TurnSeen, state: State, key: str
) -> Todo:
    sources = campaign.system.in_round(state.round).sources
    if challenges.legal_targets(campaign.system, state, key):
        detail = _("Whoever has no game by then is drawn.") if "draw" in sources else ""
        path = f"{campaign.get_absolute_url()}#challenges"
        button = DutyButton("go-challenge", _("Choose an opponent"), path, "swords")
        return Todo("challenge", _("Challenge someone"), detail, turn.deadline, (button,))
    if turn.phase == "challenges":
        return Todo("wait", _("You will be drawn against someone"), "", turn.deadline)
    if "log" in sources and not campaign.game:
        path = reverse("log_game", args=[campaign.pk, key])
        button = DutyButton("go-log", _("Log a game"), path, "edit")
        return Todo("log", _("Play anyone, then log the game"), "", turn.deadline, (button,))
    if challenges.takes_challenges(campaign.system, state):
        detail = _("There is nobody whom you can challenge now, but others may challenge you.")
    else:
        detail = _left_to_play(sight)
    return Todo("wait", _("You have no game in this round yet"), detail, turn.deadline)
