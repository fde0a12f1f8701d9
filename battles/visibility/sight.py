"""What one viewer may see of a battle. Pages get this, and never the rows themselves."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from battles.core.cast import name_of
from battles.core.engagement import (
    allies_of,
    contenders,
    lists_are_open,
    lists_are_shown,
    may_be_reported,
)
from battles.core.model_words import own_words
from battles.core.organisers import Setting
from battles.core.reports import Version, accounts_of, latest_reports
from battles.core.roles import Role
from battles.core.table_seating import is_scored, scored_outcome, table_of
from battles.core.teammates import parties
from battles.core.wording import (
    BattleLine,
    Losses,
    lapse_words,
    line_of,
    losses,
    result_words,
    score_lines,
    stands_when,
)
from battles.forces import Force
from battles.hexes.series_sight import DuelSeen, see_duels
from battles.models import Battle, Side, Table
from battles.outcome import Circumstance, Outcome
from battles.results.preparations import fingerprint
from rulesets.auto_resolve import weight
from rulesets.dice import commitment
from rulesets.urban_war.layout import ALLOWED_TEAMS
from supplyline.mail.messages import Link, Section
from supplyline.phrases import listed, moment


@dataclass(frozen=True)
class Moment:
    at: datetime
    words: str  # in the viewer's time zone


@dataclass(frozen=True)
class Rival:
    """Another side, as one that could be an ally."""

    key: str
    name: str
    is_offered: bool
    has_offered: bool


@dataclass(frozen=True)
class SideSeen:
    key: str
    name: str
    colour: int
    is_bot: bool
    is_own: bool
    is_acted_for: bool  # the viewer may act for it, now
    is_locked: bool
    is_fighting: bool
    forfeits: bool
    has_conceded: bool
    is_beaten: bool
    has_confirmed: bool
    has_won: bool
    agrees_to_terms: bool
    wants_dice: bool
    has_detachment: bool
    has_garrison: bool
    is_stand_in: bool
    cover: int
    allies: str
    rivals: list[Rival]
    detachment_limit: int
    garrison_limit: int
    list_path: str
    list_url: str
    after_path: str  # of what follows the game, for whoever acts for it
    may_rebuild: bool
    needs_list: bool  # it has entered none, and there is still time
    # The rest is secret until the lists are open.
    is_shown: bool
    detachment: Force | None
    garrison: Force | None
    weight: int | None
    percent: int | None


@dataclass(frozen=True)
class ResultSeen:
    verdict: str
    scores: list[str]
    losses: list[Losses]
    outcome: Outcome


@dataclass(frozen=True)
class AccountSeen:
    report_id: int
    holders: list[str]
    names: str
    notes: list[tuple[str, str]]  # who wrote it, and what
    result: ResultSeen | None


@dataclass(frozen=True)
class BattleSight:
    id: int
    version: int
    place: str
    title: str
    scenario: str
    lists: str  # a Battle.Lists
    is_urban_war: bool
    is_on_a_map: bool
    is_void: bool
    may_be_reported: bool
    tallies: list[str]
    has_scores: bool  # its result has a margin or tallies
    lapse: str  # what becomes of a dispute that stays open
    state: str
    state_words: str
    home: Link | None
    is_live: bool  # it can still change
    is_abandoned: bool
    is_referee: bool
    referees: str
    sides: list[SideSeen]
    lists_are_open: bool
    event_scenario: str
    is_metropolis: bool
    is_on_the_board: bool
    duels: list[DuelSeen]
    table: str  # its scenario, once it is open
    is_scored: bool  # at its table
    scored: ResultSeen | None  # the table's result, once any joint winners have named a claimant
    scenarios: list[str]  # those with which the viewer may open it now
    zone_rules: str
    briefing: list[Section]
    terms: str
    terms_fingerprint: str
    circumstances: list[Circumstance]
    cover_die: int | None
    deadline: Moment | None
    stands: Moment | None
    awaited: str
    accounts: list[AccountSeen]
    result: ResultSeen | None
    commitment: str
    seed: str | None
    log: list[BattleLine]

    @property
    def acted_for(self) -> list[SideSeen]:
        return sorted((s for s in self.sides if s.is_acted_for), key=lambda s: not s.is_own)

    @property
    def fighting(self) -> list[SideSeen]:
        return [side for side in self.sides if side.is_fighting]


def see(battle: Battle, sides: Sequence[Side], setting: Setting, role: Role) -> BattleSight:
    is_live = not (battle.is_settled or setting.is_closed)
    is_open = lists_are_open(sides)
    outcome = battle.outcome if battle.is_settled else None
    accounts = [] if battle.is_settled else accounts_of(latest_reports(battle).values())
    weights = _weights(battle, sides) if is_live and may_be_reported(battle, sides) else {}
    # An arbiter who plays here gets no look at a rival's list, even one that they keep.
    shown = {role.own} if role.own else {*role.proxies}
    if lists_are_shown(battle, sides):
        shown = {side.key for side in sides}
    stands = _moment(stands_when(battle) if is_live else None)
    laid = table_of(battle)
    table, moves = (laid.scenario, laid.log) if laid else ("", [])
    is_unfought = battle.state == Battle.State.OPEN and not (moves or battle.game)
    may_open = is_live and role.is_host and is_unfought
    return BattleSight(
        id=battle.pk,
        version=battle.version,
        place=battle.place,
        title=battle.title_with(sides),
        scenario=own_words(battle.scenario),
        lists=battle.lists,
        is_urban_war=setting.is_urban_war,
        is_on_a_map=setting.is_on_a_map,
        is_void=battle.is_void,
        may_be_reported=may_be_reported(battle, sides),
        tallies=[own_words(name) for name in battle.tallies],
        has_scores=bool(battle.tallies or battle.margins),
        lapse=lapse_words(battle, stands.words) if stands else "",
        state=battle.state,
        state_words=str(
            battle.get_settled_by_display() if battle.is_settled else battle.get_state_display()
        ),
        home=setting.home,
        is_live=is_live,
        is_abandoned=setting.is_abandoned,
        is_referee=is_live and role.is_referee,
        referees=listed(name_of(user, setting.seats) for user in setting.referees),
        sides=[
            _side(
                side,
                sides,
                is_own=side.key == role.own,
                is_acted_for=is_live and side.is_fighting and side.key in role.acts_for,
                is_run=side.key in role.acts_for and not battle.is_void,
                is_shown=side.key in shown,
                outcome=outcome,
                weights=weights,
                setting=setting,
                has_begun=battle.state != Battle.State.OPEN or bool(table),
            )
            for side in sides
        ],
        lists_are_open=is_open,
        event_scenario=setting.event_scenario,
        is_metropolis=battle.is_metropolis,
        is_on_the_board=bool(battle.game),
        duels=see_duels(battle, sides, role) if battle.game else [],
        table=table,
        is_scored=is_scored(battle),
        scored=_result(scored_outcome(battle, sides), battle, sides),
        scenarios=[s for s in scenarios_for(sides, setting) if may_open and s != table],
        zone_rules=battle.zone_rules,
        briefing=setting.briefing(),
        terms=battle.victory_conditions,
        terms_fingerprint=fingerprint(battle.victory_conditions),
        circumstances=battle.named_circumstances,
        cover_die=battle.cover_die,
        deadline=_moment(battle.deadline if is_live else None),
        stands=stands,
        awaited=listed(s.name for s in sides if s.must_confirm and not s.has_confirmed),
        accounts=[_account(account, battle, sides) for account in accounts],
        result=_result(outcome, battle, sides),
        commitment=commitment(battle.seed),
        seed=battle.open_seed,
        log=[line_of(entry, sides, setting.seats) for entry in battle.log.select_related("actor")],
    )


def scenarios_for(sides: Sequence[Side], setting: Setting) -> list[str]:
    if not setting.is_urban_war:
        return [Table.Scenario.OPEN]
    if setting.event_scenario:
        return [setting.event_scenario]
    fits = sum(side.is_fighting for side in sides) in ALLOWED_TEAMS
    return Table.Scenario.values if fits else [Table.Scenario.OPEN]


def _weights(battle: Battle, sides: Sequence[Side]) -> dict[str, int]:
    hopeless = {side.key: 0 for side in sides if side.is_fighting}
    return hopeless | {each.key: weight(each) for each in contenders(battle, sides)}


def _side(
    side: Side,
    sides: Sequence[Side],
    *,
    is_own: bool,
    is_acted_for: bool,
    is_run: bool,
    is_shown: bool,
    outcome: Outcome | None,
    weights: dict[str, int],
    setting: Setting,
    has_begun: bool,
) -> SideSeen:
    allies = {*allies_of(side.key, sides), *(s.key for s in sides if s.party == side.party)}
    share = weights.get(side.key)
    list_path = setting.list_paths.get(side.key, "") if is_acted_for else ""
    forces = (side.detachment_force, side.garrison_force) if list_path else ()
    return SideSeen(
        key=side.key,
        name=side.name,
        colour=side.colour,
        is_bot=side.is_bot,
        is_own=is_own,
        is_acted_for=is_acted_for,
        is_locked=side.is_locked,
        is_fighting=side.is_fighting,
        forfeits=side.forfeits,
        has_conceded=side.has_conceded,
        is_beaten=side.is_beaten,
        has_confirmed=side.has_confirmed,
        has_won=outcome is not None and side.key in (outcome.winner, *outcome.allies),
        agrees_to_terms=side.agrees_to_terms,
        wants_dice=side.wants_dice or side.is_bot,
        has_detachment=side.detachment is not None,
        has_garrison=side.garrison is not None,
        is_stand_in=side.is_stand_in,
        cover=side.cover,
        allies=listed(other.name for other in sides if other.key in allies - {side.key}),
        rivals=[
            Rival(other.key, other.name, other.key in side.allies, side.key in other.allies)
            for other in sides
            if len(parties(sides)) > 2 and other.party != side.party
            if other.is_fighting and not other.is_bot
        ],
        detachment_limit=side.detachment_limit,
        garrison_limit=side.garrison_limit,
        list_path=list_path,
        after_path=setting.after_paths.get(side.key, "") if outcome and is_run else "",
        list_url=setting.list_urls.get(side.key, ""),
        may_rebuild=bool(list_path) and not (side.is_locked or side.key in setting.frozen),
        needs_list=not has_begun and any(force and not force.models for force in forces),
        is_shown=is_shown,
        detachment=side.detachment_force if is_shown else None,
        garrison=side.garrison_force if is_shown else None,
        weight=share,
        percent=share and round(100 * share / sum(weights.values())),
    )


def _account(account: Version, battle: Battle, sides: Sequence[Side]) -> AccountSeen:
    by_id = {side.pk: side for side in sides}
    holders = [by_id[report.side_id] for report in account.reports]
    return AccountSeen(
        report_id=account.reports[0].pk,
        holders=[side.key for side in holders],
        names=listed(side.name for side in holders),
        notes=[(by_id[each.side_id].name, each.note) for each in account.reports if each.note],
        result=_result(account.outcome, battle, sides),
    )


def _result(outcome: Outcome | None, battle: Battle, sides: Sequence[Side]) -> ResultSeen | None:
    if outcome is None:
        return None
    words, scores = result_words(outcome, battle, sides), score_lines(outcome, battle, sides)
    return ResultSeen(words, scores, losses(outcome, battle, sides), outcome)


def _moment(at: datetime | None) -> Moment | None:
    return None if at is None else Moment(at, moment(at))
