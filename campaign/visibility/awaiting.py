"""What awaits whom. The home page, the panel, the dashboard and reminders all ask `duties_of`.

To add a kind of duty, yield it from there, and give it words in `campaign.reports.duty_words`.
"""

from collections.abc import Iterator, Sequence
from datetime import datetime
from typing import NamedTuple

from battles.core.cast import name_of
from battles.core.organisers import setting_of
from battles.models import Battle
from campaign.models import Campaign, Player, Turn
from campaign.state.position import Position
from campaign.state.progress import BattleSeen, Progress
from campaign.state.schedule import games_due
from campaign.state.waiting import to_order_now
from rulesets.island.retreats import default_retreat
from rulesets.systems.book import Game
from rulesets.systems.challenges import challenges_now
from rulesets.systems.purchases import yet_to_list
from rulesets.systems.units import open_outings
from supplyline.accounts.models import User

# A seat's own part in a phase, as against a word on a result that has stuck.
PARTS = ("order", "retreat", "answer", "fight", "lock", "move", "confirm", "buy")


class Duty(NamedTuple):
    """One thing that one person is awaited for. It is shown to that person alone."""

    kind: str
    seat: str | None  # None for an arbiter who does not play
    user_id: int | None  # None for a bot, or a seat with no account
    due: datetime | None = None
    battle: BattleSeen | None = None
    zone: str | None = None  # the battle's, a challenge's stake, or a retreat's default
    meets_at: datetime | None = None
    game: Game | None = None  # the battle's, if no order made it
    rivals: Sequence[str] = ()  # in a game that is to be written up
    challenger: str = ""
    referee: str = ""  # the name that a referee goes by
    request_id: int | None = None  # a request for consent
    is_for_arbiters: bool = False  # they act for this seat
    holds_up: bool = True  # the turn cannot go on without it

    def awaits(self, user: User | None, is_arbiter: bool) -> bool:
        return is_arbiter if self.is_for_arbiters else user is not None and user.pk == self.user_id


def duties_of(position: Position, progress: Progress | None) -> list[Duty]:
    """Everyone's, the most pressing first. There is no `progress` before the first turn."""
    duties: list[Duty] = []
    if progress and position.campaign.status == Campaign.Status.RUNNING:
        duties += [*_phase(progress), *_answers(progress), *_battles(progress)]
        duties += [*_purchases(progress), *_debriefs(position)]
    duties += _consents(position)
    if position.campaign.system.keeps_lists and position.campaign.status != Campaign.Status.OVER:
        duties += _first_lists(position)
    return duties


def awaited_seats(duties: list[Duty]) -> list[str]:
    parts = (duty for duty in duties if duty.kind in PARTS and duty.holds_up)
    return list(dict.fromkeys(duty.seat for duty in parts if duty.seat))


def _phase(progress: Progress) -> Iterator[Duty]:
    turn, island, players = progress.turn, progress.island, progress.position.players
    if turn.phase == Turn.Phase.ORDERS:
        for key in to_order_now(island, turn, progress.orders):
            yield _of(players[key], "order", turn.deadline)
    elif turn.phase == Turn.Phase.RETREATS:
        for key, zone in progress.retreats.items():
            if not zone:
                default = default_retreat(island, island.players[key])
                yield _of(players[key], "retreat", turn.deadline)._replace(zone=default)


def _answers(progress: Progress) -> Iterator[Duty]:
    for each in challenges_now(progress.state) if progress.state else ():
        if each.status == "open":
            duty = _of(progress.position.players[each.target], "answer", progress.turn.deadline)
            yield duty._replace(challenger=each.challenger, zone=each.stake)


def _battles(progress: Progress) -> Iterator[Duty]:
    """A game that is open before the draw, or before the orders, holds neither up."""
    turn, state = progress.turn, progress.state
    if not progress.position.campaign.system.has_games_in(turn.phase):
        return
    is_overdue, holds_up = _is_overdue(progress), turn.phase == Turn.Phase.BATTLES
    for battle, seen in progress.battles:
        game = state.book.games.get(seen.game) if state and not seen.zone else None
        for duty in _battle(progress, battle, seen, is_overdue=is_overdue):
            yield duty._replace(battle=seen, zone=seen.zone, game=game, holds_up=holds_up)


def _battle(
    progress: Progress, battle: Battle, seen: BattleSeen, *, is_overdue: bool
) -> Iterator[Duty]:
    players, turn = progress.position.players, progress.turn
    closes = games_due(progress.position.campaign, turn)
    due = seen.stands_at or closes
    if seen.state == Battle.State.REPORTED and closes and due:
        due = min(due, closes)  # an undisputed report stands at the close
    awaited = [players[key] for key in seen.awaits]
    if seen.state == Battle.State.REPORTED:
        yield from (_of(player, "confirm", due) for player in awaited)
    elif seen.state == Battle.State.DISPUTED:
        for side in battle.sides.defer("detachment", "garrison"):
            if side.must_confirm:
                yield _of(players[side.key], "dispute", due)
    elif battle.game:
        yield from (_of(player, "move" if seen.to_move else "lock", due) for player in awaited)
    else:
        meets_at = battle.meeting.at if seen.has_date or seen.to_accept else None
        nobody_can_report = all(player.is_kept_by_arbiter for player in awaited)
        for player in awaited:
            duty = _of(player, "fight", due)
            yield duty._replace(meets_at=meets_at, is_for_arbiters=nobody_can_report)
    is_unconfirmable = seen.state == Battle.State.REPORTED and not awaited
    is_unplayed = seen.state == Battle.State.OPEN and is_overdue
    if seen.state == Battle.State.DISPUTED or is_unconfirmable or is_unplayed:
        seats = {player.user_id: player for player in players.values()}
        for user in setting_of(battle).referees:
            seat = seats.get(user.pk)
            name = name_of(user, players.values())
            yield Duty("rule", seat.key if seat else None, user.pk, due, referee=name)


def _purchases(progress: Progress) -> Iterator[Duty]:
    turn, position = progress.turn, progress.position
    if turn.phase == Turn.Phase.BATTLES and progress.state:
        ready = [key for key, row in progress.purchases.items() if row.is_ready]
        for key in yet_to_list(position.campaign.system, progress.state, ready):
            yield _of(position.players[key], "buy", turn.deadline)


def _debriefs(position: Position) -> Iterator[Duty]:
    """Each player's oldest. The next shows once that is finished."""
    outings = open_outings(position.book) if position.campaign.system.units else []
    for key, game in {outing.player: outing.game for outing in reversed(outings)}.items():
        player = position.players.get(key)
        if player and not (player.bot_orders or player.has_left):
            played = position.book.games[game]
            rivals = [s for s in played.sides if position.players[s].holder != player.holder]
            yield _of(player, "debrief", None)._replace(game=played, rivals=rivals, holds_up=False)


def _consents(position: Position) -> Iterator[Duty]:
    """Each judge's oldest request. The next shows once that is answered."""
    seats = {player.user_id: key for key, player in position.players.items()}
    for user_id, oldest in position.consents_awaited().items():
        yield Duty("consent", seats.get(user_id), user_id, request_id=oldest, holds_up=False)


def _first_lists(position: Position) -> Iterator[Duty]:
    for key in position.unlisted():
        player = position.players[key]
        is_out = player.detachment.zone_id is None and hasattr(player, "headquarters")
        if player.user_id and not is_out:
            yield Duty("list", key, player.user_id, holds_up=False)


def _is_overdue(progress: Progress) -> bool:
    """The deadline has passed, in a campaign whose unplayed battles wait for a ruling."""
    turn, waits = progress.turn, progress.position.campaign.system.waits_in(progress.turn.number)
    return waits and not turn.deadline and turn.events.filter(kind="battles_overdue").exists()


def _of(player: Player, kind: str, due: datetime | None) -> Duty:
    user_id = None if player.is_bot else player.user_id
    return Duty(kind, player.key, user_id, due, is_for_arbiters=player.is_kept_by_arbiter)
