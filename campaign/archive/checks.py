"""What must hold between the records of a campaign file."""

from collections import defaultdict

from django.utils.translation import gettext as _

from campaign.archive import schema
from campaign.archive.schema import Archive
from campaign.archive.values import Damaged, OutcomeValue, SnapshotValue, row_ids, too_many_values
from campaign.maps.faults import is_outline
from campaign.maps.paths import MAX_STROKES, strokes
from rulesets.island.state import Geography
from rulesets.systems.conflicts import checked
from rulesets.systems.teams import team_names

MAX_SEATED = 64
UNIQUE = (
    *schema.KEYS.items(),
    ("fortifications", ("zone",)),
    ("headquarters", ("player",)),
    ("headquarters", ("zone",)),
    ("detachments", ("player",)),
    ("supply_lines", ("player",)),
    ("orders", ("turn", "player")),
    ("retreats", ("turn", "player")),
    ("purchase_lists", ("turn", "player")),
    ("injuries", ("turn", "fighter")),
    ("contests", ("battle",)),
    ("tables", ("battle",)),
    ("matches", ("battle", "round")),
    ("photos", ("file",)),
)
# What maps, charts and service records read from an event, beyond what its sentence needs.
NEEDED = {
    **dict.fromkeys(("scout", "fall_back", "retreat"), ("player", "zone", "origin")),
    **dict.fromkeys(("resupplied", "casualties"), ("player", "models", "names")),
    "injury": ("player", "model", "names", "die", "modifier"),
    "score": ("points",),
}
Sides = dict[str, schema.SideRecord]


def check(archive: Archive) -> None:
    for section, names in UNIQUE:
        seen = set()
        for n, record in enumerate(getattr(archive, section)):
            key = tuple(getattr(record, name) for name in names)
            _need(
                key not in seen,
                f"{section}[{n}]",
                _("it repeats another's %(fields)s") % {"fields": ", ".join(names)},
            )
            seen.add(key)
    if archive.zones or _has_orders(archive):
        _map(archive)
    landed = _position(archive)
    _turns(archive, landed)
    _battles(archive)
    _events(archive)


def _need(holds: object, place: str, cause: str) -> None:
    if not holds:
        raise Damaged(place, cause)


def _has_orders(archive: Archive) -> bool:
    return "orders" in archive.campaign.rules


def _map(archive: Archive) -> None:
    outlines = {f"zones[{n}].outline": zone.outline for n, zone in enumerate(archive.zones)}
    outlines["campaign.map_coast"] = archive.campaign.map_coast
    _need(strokes(outlines.values()) <= MAX_STROKES, "zones", too_many_values(MAX_STROKES))
    is_drawn = _has_orders(archive) or any(outlines.values())  # cards are not
    for place, outline in outlines.items():
        _need(is_outline(outline) if is_drawn else not outline, place, _("this is not an outline"))
    centres = [zone.key for zone in archive.zones if zone.is_centre]
    is_centred = len(centres) == 1 or not (centres or _has_orders(archive))
    _need(is_centred, "zones", _("exactly one zone must be the centre"))
    pairs: set[tuple[str, str]] = set()
    for n, border in enumerate(archive.borders):
        pair = min(border.one, border.other), max(border.one, border.other)
        _need(pair[0] != pair[1], f"borders[{n}]", _("a zone cannot border itself"))
        _need(pair not in pairs, f"borders[{n}]", _("this border is given twice"))
        pairs.add(pair)
    if not _has_orders(archive):
        return
    reached = Geography.from_borders(centres[0], pairs).to_centre
    for n, zone in enumerate(archive.zones):
        _need(zone.key in reached, f"zones[{n}]", _("no chain of borders joins it to the centre"))


def _position(archive: Archive) -> set[str]:
    """Returns the players who are on the island."""
    keys = {player.key for player in archive.players}
    _need(
        keys == {f"p{n + 1}" for n in range(len(keys))},
        "players",
        _("the keys must run p1, p2, p3 with no gap"),
    )
    for section in ("detachments", "supply_lines"):
        _need(len(getattr(archive, section)) == len(keys), section, _("each player needs one"))
    seated = {player.key for player in archive.players if not player.is_retired}
    _need(
        len(seated) <= MAX_SEATED,
        "players",
        _("at most %(most)s may be seated") % {"most": MAX_SEATED},
    )
    teams = team_names(checked(archive.campaign.rules))
    for n, player in enumerate(archive.players):
        allowed = [*teams, ""] if player.is_retired or not teams else teams
        _need(player.team in allowed, f"players[{n}].team", _("the rules do not allow it"))
    landed = {hq.player for hq in archive.headquarters}
    if archive.campaign.status == "mustering":
        _need(not landed and not archive.turns, "campaign.status", _("the campaign has started"))
    elif not _has_orders(archive):
        _need(not landed, "headquarters", _("just those who have landed have one"))
    else:
        ashore = {p.key for p in archive.players if not (p.landing_zone or p.has_left)} & seated
        _need(ashore <= landed <= seated, "headquarters", _("just those who have landed have one"))
    for n, zone in enumerate(archive.zones):
        _need(zone.owner in {None, *landed}, f"zones[{n}].owner", _("they are not on the island"))
    for n, detachment in enumerate(archive.detachments):
        is_fine = detachment.zone is None or detachment.player in landed
        _need(is_fine, f"detachments[{n}].zone", _("its player is not on the island"))
    for n, model in enumerate(archive.fighters):
        is_hurt = model.state != "fit" or model.marks
        _need(not (model.in_garrison and is_hurt), f"fighters[{n}]", _("a garrison is never hurt"))
    return landed


def _turns(archive: Archive, landed: set[str]) -> None:
    status = archive.campaign.status
    live = sorted((turn for turn in archive.turns if turn.is_live), key=lambda turn: turn.number)
    numbers = [turn.number for turn in live]
    _need(numbers == list(range(1, len(live) + 1)), "turns", _("live turns must run 1, 2, 3"))
    _need(live or status == "mustering", "turns", _("a campaign that has started needs a turn"))
    seated = {player.key for player in archive.players if not player.is_retired}
    enlisted = {(fighter.player, str(fighter.number)) for fighter in archive.fighters}
    in_play = live[-1] if status == "running" else None
    for n, turn in enumerate(archive.turns):
        place, is_done = f"turns[{n}]", turn.phase == "done"
        _need(
            not turn.is_live or is_done != (turn is in_play),
            f"{place}.phase",
            _("the last turn of a running campaign is in play, and every other is done"),
        )
        for name in ("seed", "closing", "closed_at"):
            is_given = getattr(turn, name) is not None
            is_needed = is_done and (turn.is_live or name != "seed")  # a replay may be using it
            _need(is_given or not is_needed, f"{place}.{name}", _("a turn that is done needs this"))
            _need(not is_given or turn is not in_play, f"{place}.{name}", _("the turn is in play"))
        for name in ("opening", "before_results", "closing"):
            if snapshot := getattr(turn, name):
                _snapshot(snapshot, seated, enlisted, f"{place}.{name}")
                is_peopled = bool(snapshot.layout.players) == _has_orders(archive)
                _need(is_peopled, f"{place}.{name}.layout.players", _("the rules do not allow it"))
        stages = ("orders", "retreats") if _has_orders(archive) else ("challenges",)
        is_a_stage = turn.phase in (*stages, "battles", "done")
        _need(is_a_stage, f"{place}.phase", _("the rules do not allow it"))
        is_once = len(set(turn.initiative)) == len(turn.initiative)
        _need(is_once, f"{place}.initiative", _("it names a player twice"))
        if turn is in_play:
            named = {*turn.initiative, *(key for call in turn.announced for key in call.sides)}
            _need(named <= landed, place, _("it names a player who is not on the island"))
    closed = {turn.key for turn in archive.turns if turn.phase == "done"}
    for n, wishes in enumerate(archive.purchase_lists):
        _need(wishes.turn in closed, f"purchase_lists[{n}]", _("the turn is in play"))
    phases = {turn.key: turn.phase for turn in archive.turns}
    for section in ("orders", "retreats", "contests", "injuries"):
        for n, record in enumerate(getattr(archive, section)):
            place = f"{section}[{n}]"
            is_free = section == "contests" and record.zone is None  # no order made it
            _need(
                is_free or phases[record.turn] != "orders",
                place,
                _("its turn's orders have not resolved"),
            )
            if in_play and record.turn == in_play.key and hasattr(record, "player"):
                _need(record.player in landed, f"{place}.player", _("they are not on the island"))


def _events(archive: Archive) -> None:
    zones = {zone.key for zone in archive.zones}
    for n, event in enumerate(archive.events):
        data, given = event.data, event.data.model_dump(exclude_unset=True)
        for name in NEEDED.get(event.kind, ()):
            _need(given.get(name) is not None, f"events[{n}].data.{name}", _("it is missing"))
        is_named = len(data.names) == (len(data.models) or bool(data.model))
        _need(
            is_named or event.kind not in NEEDED, f"events[{n}].data", _("each model needs a name")
        )
        is_scored = event.kind != "score" or isinstance(data.points, dict)
        _need(is_scored, f"events[{n}].data.points", _("it must give each player's points"))
        for name in row_ids(event.kind):
            _need(name not in given, f"events[{n}].data.{name}", _("a file holds no row's number"))
        # A skirmish is fought in no zone.
        is_known = event.turn is None or not data.zone or data.zone in zones
        _need(is_known, f"events[{n}].data.zone", _("it is not among the file's zones"))


def _snapshot(
    snapshot: SnapshotValue, seated: set[str], enlisted: set[tuple[str, str]], place: str
) -> None:
    """A rollback may one day make it the present."""
    players = snapshot.layout.players.keys()
    homes = {standing.hq for standing in snapshot.layout.players.values()}
    _need(players <= seated, f"{place}.layout.players", _("one of them has no seat"))
    _need(len(homes) == len(players), f"{place}.layout.players", _("two share an HQ"))
    for key, lists in snapshot.lists.items():
        models = {(key, m.key) for m in (*lists.detachment.models, *lists.garrison.models)}
        _need(models <= enlisted, f"{place}.lists.{key}", _("a model is not among the fighters"))
        is_hurt = any(m.state != "fit" or m.marks for m in lists.garrison.models)
        _need(not is_hurt, f"{place}.lists.{key}.garrison", _("a garrison is never hurt"))
    _need(snapshot.lists.keys() == players, f"{place}.lists", _("each player needs their lists"))
    is_owned = set(snapshot.layout.owners.values()) <= players
    _need(is_owned, f"{place}.layout.owners", _("an owner is not among its players"))


def _battles(archive: Archive) -> None:
    battles = {battle.key: battle for battle in archive.battles}
    _need(len(archive.contests) == len(battles), "contests", _("each battle needs one"))
    sides: dict[str, Sides] = defaultdict(dict)
    for side in archive.sides:
        sides[side.battle][side.key] = side
    for n, side in enumerate(archive.sides):
        _need(
            set(side.allies) <= sides[side.battle].keys(), f"sides[{n}].allies", _("no such side")
        )
    turns = {turn.key: turn for turn in archive.turns}
    for n, contest in enumerate(archive.contests):
        place, terms, turn = f"contests[{n}]", contest.terms, turns[contest.turn]
        named = {*terms.detachments, *terms.forfeits, terms.garrison, terms.stand_in, terms.cover}
        _need(
            terms.zone == (contest.zone or ""),
            f"{place}.terms.zone",
            _("it is not the contest's zone"),
        )
        _need(
            terms.sides[1:]
            and sorted(terms.sides) == sorted(sides[contest.battle])
            and named <= {None, *terms.sides},
            f"{place}.terms",
            _("it must name its battle's sides, of which there are at least two"),
        )
        _need(contest.is_event == bool(contest.scenario), place, _("only an event has a scenario"))
        is_over = turn.is_live and (
            turn.phase != "battles" if contest.zone else turn.phase == "done"
        )
        is_settled = battles[contest.battle].state == "settled"
        _need(is_settled or not is_over, place, _("its turn has moved on, but it is not settled"))
    for n, battle in enumerate(archive.battles):
        place, is_settled = f"battles[{n}]", battle.state == "settled"
        for name in ("seed", "settled_at", "settled_by"):
            is_given = bool(getattr(battle, name))
            _need(is_given == is_settled, f"{place}.{name}", _("just a settled battle has this"))
        if battle.state in ("reported", "settled"):
            _need(battle.result, f"{place}.result", _("it is missing"))
        _outcome(battle.result, battle, sides[battle.key], f"{place}.result")
    for n, report in enumerate(archive.reports):
        place = f"reports[{n}]"
        is_own = report.side.rpartition("/")[0] == report.battle
        _need(is_own, f"{place}.side", _("it belongs to another battle"))
        _outcome(report.result, battles[report.battle], sides[report.battle], f"{place}.result")
    for n, match in enumerate(archive.matches):
        of_battle = {f"{match.battle}/{key}" for key in sides[match.battle]}
        is_duel = len({match.side_a, match.side_b} & of_battle) == 2
        _need(is_duel, f"matches[{n}]", _("it needs two sides of its own battle"))
    for n, table in enumerate(archive.tables):
        _table(table, battles[table.battle], sides[table.battle], f"tables[{n}]")


def _outcome(
    outcome: OutcomeValue | None, battle: schema.BattleRecord, sides: Sides, place: str
) -> None:
    if outcome is None:
        return
    named = {outcome.winner, *outcome.allies, *outcome.casualties, *outcome.tallies}
    _need(named <= {None, *sides}, place, _("it names a player who is not in this battle"))
    counted = {name for tallies in outcome.tallies.values() for name in tallies}
    is_known = counted <= set(battle.tallies) and outcome.margin in ("", *battle.margins)
    _need(is_known, place, _("the battle has no such margin or tally"))
    for key, fallen in outcome.casualties.items():
        force = sides[key].detachment
        fielded = {model.key for model in force.models} if force else set()
        _need(fallen.keys() <= fielded, f"{place}.casualties.{key}", _("no such model fought"))
        is_named = all(n < len(battle.circumstances) for ticks in fallen.values() for n in ticks)
        _need(is_named, f"{place}.casualties.{key}", _("the battle has no such circumstance"))


def _table(
    table: schema.TableRecord, battle: schema.BattleRecord, sides: Sides, place: str
) -> None:
    game = table.state
    teams = [team.key for team in game.teams]
    _need(
        teams[1:] and len(set(teams)) == len(teams) and set(teams) <= sides.keys(),
        f"{place}.state.teams",
        _("they must be two or more of the battle's sides"),
    )
    _need(game.scenario == table.scenario, f"{place}.scenario", _("its state has another"))
    _need(0 <= game.turn <= 100, f"{place}.state.turn", _("it must be from 0 to 100"))
    markers = len(teams) if game.is_sprawl else 0
    _need(
        len(game.markers) == len(table.marker_names) == markers <= 9
        and (table.layout is not None) == game.is_sprawl,
        place,
        _("just a Sprawl Splash has a layout, and a marker and its name for each of 2 to 9 teams"),
    )
    if table.cards or (game.is_sprawl and game.phase == "scored"):
        is_dealt = table.cards.keys() == set(teams) and max(table.cards.values()) <= markers
        _need(is_dealt, f"{place}.cards", _("each team needs the number of a marker"))
    for n, team in enumerate(game.teams):
        at = f"{place}.state.teams[{n}]"
        _need(
            team.counts is None or len(team.counts) == markers, at, _("one count for each marker")
        )
        _need((team.answers.count or 0) <= 500, at, _("a team has at most 500 models"))
        for figure in team.figures:
            is_named = all(0 <= c < len(battle.circumstances) for c in figure.circumstances)
            _need(is_named, at, _("the battle has no such circumstance"))
            _need(0 <= figure.harm <= figure.wounds, at, _("a model's harm exceeds its wounds"))
