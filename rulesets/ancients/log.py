"""Events in plain sentences."""

from collections.abc import Mapping

from rulesets.ancients.counters import name_of
from rulesets.ancients.odds import Edge
from rulesets.ancients.state import AncientsState, Reason
from rulesets.events import Event
from rulesets.hexes.actions import SideKey
from rulesets.hexes.contract import Json
from rulesets.hexes.grid import Hex
from rulesets.hexes.views import Blow, Told
from rulesets.phrases import Phrase, phrase

REASONS: Mapping[Reason, Phrase] = {
    "broken": phrase("An army has broken."),
    "both broken": phrase("Both armies have broken, and the shares lost decide."),
    "nightfall": phrase("The last turn is over, and the shares lost decide."),
}
EDGES: Mapping[Edge, Phrase] = {
    "flank": phrase("The attacker is superior, striking a flank or the rear."),
    "attacker": phrase("The attacker is superior by troop type."),
    "defender": phrase("The defender is superior by troop type."),
    "none": phrase("Neither side is superior."),
}

# A sentence's places are filled from the event's data. The second key tells its variants apart.
_SENTENCES: Mapping[tuple[str, object], Phrase] = {
    ("turn", None): phrase("Turn %(turn)s begins."),
    ("placed", None): phrase("%(side)s places cover in %(hex)s."),
    ("ended", True): phrase("%(why)s Victory goes to %(side)s."),
    ("ended", False): phrase("%(why)s The battle is a draw."),
    ("tie", None): phrase("%(unit)s wins the roll between tied leaders."),
    ("activated", None): phrase("%(unit)s gives orders."),
    ("momentum", True): phrase("%(unit)s gains momentum, needing 0–%(needs)s."),
    ("momentum", False): phrase("%(unit)s fails to gain momentum, needing 0–%(needs)s."),
    ("trump", True): phrase("%(unit)s trumps %(target)s, needing 0–%(needs)s."),
    ("trump", False): phrase("%(unit)s fails to trump, needing 0–%(needs)s, and is finished."),
    ("strategy", True): phrase("%(unit)s passes the strategy roll, needing 0–%(needs)s."),
    ("strategy", False): phrase(
        "%(unit)s fails the strategy roll, needing 0–%(needs)s, and gives no line command."
    ),
    ("line", None): phrase("%(unit)s commands a line of %(units)s units."),
    ("tired", None): phrase("%(unit)s takes a hit for moving again this turn."),
    ("moved", "turned"): phrase("%(unit)s turns in %(hex)s."),
    ("moved", False): phrase("%(unit)s moves to %(hex)s."),
    ("moved", True): phrase("%(unit)s moves to %(hex)s over hard ground. Hits: %(hits)s."),
    ("withdrew", None): phrase("%(unit)s steps back to %(hex)s."),
    ("fired", "standing"): phrase(
        "%(unit)s fires at %(target)s, needing %(needs)s or more. Hits: %(hits)s."
    ),
    ("fired", "moving"): phrase(
        "%(unit)s fires on the move at %(target)s, needing %(needs)s or more. Hits: %(hits)s."
    ),
    ("fired", "reaction"): phrase(
        "%(unit)s fires in reaction at %(target)s, needing %(needs)s or more. Hits: %(hits)s."
    ),
    ("fired", "hit and run"): phrase("%(unit)s runs in at %(target)s and back. Hits: %(hits)s."),
    ("ordered", None): phrase("%(unit)s is ordered to attack."),
    ("checked", False): phrase("%(unit)s passes its check against TQ %(needs)s."),
    ("checked", True): phrase("%(unit)s fails its check against TQ %(needs)s. Hits: %(hits)s."),
    ("shock", None): phrase(
        "Shock: %(attackers)s against %(defenders)s, with a total of %(total)s. %(edge)s "
        "Hits: %(taken)s on the attacker, %(dealt)s on the defender."
    ),
    ("advanced", None): phrase("%(unit)s advances to %(hex)s."),
    ("routed", None): phrase("%(unit)s routs, since its hits have reached its TQ."),
    ("ran", None): phrase("%(unit)s runs to %(hex)s."),
    ("rally", True): phrase("%(unit)s rallies, needing 0–%(needs)s."),
    ("rally", False): phrase("%(unit)s fails to rally, needing 0–%(needs)s."),
    ("recovered", None): phrase("%(unit)s re-forms. Hits removed: %(hits)s."),
    ("rampage", False): phrase("%(unit)s rampages to %(hex)s."),
    ("rampage", True): phrase("%(unit)s rampages into %(target)s. Hits: %(hits)s."),
    ("lost", "cut down"): phrase("%(unit)s is hit while routed, and is lost."),
    ("lost", "blocked"): phrase("%(unit)s has nowhere to run, and is lost."),
    ("lost", "fled"): phrase("%(unit)s flees the field, and is lost."),
    ("lost", "rampage"): phrase("%(unit)s is lost after its rampage."),
}


def tell(state: AncientsState, event: Event, names: Mapping[SideKey, str]) -> Told:
    data = event.data
    hexes = data.get("way") or ([data["at"]] if "at" in data else [])
    side = data.get("side")
    words: Json = {key: value for key, value in data.items() if isinstance(value, int)}
    words |= {key: name_of(state, data[key]) for key in ("unit", "target") if data.get(key)}
    if key := data.get("unit"):
        side = (state.leader(key) if key in state.ground.ratings else state.unit(key)).side
    if hexes:
        words["hex"] = hexes[-1]
    if who := data.get("side") or data.get("winner"):
        words["side"] = names[who]
    if event.kind == "ended":
        words["why"] = REASONS[data["reason"]]
    if event.kind == "shock":
        words["edge"] = EDGES[data["edge"]]
        for role in ("attackers", "defenders"):
            words[role] = [name_of(state, each) for each in data[role]]
    sentence = _SENTENCES[event.kind, _variant(event.kind, data)]
    dice = [face - 1 for face in data.get("dice", ())]
    blows = [
        Blow(key, name_of(state, key), state.unit(key).side, hits, fate)
        for key, hits, fate in _harm(event.kind, data)
        if hits or fate
    ]
    is_major = bool(blows) or event.kind in ("shock", "ended")
    way = list(map(Hex.named, hexes))
    return Told(Phrase(sentence.text, words), side, dice, way, 10, blows, is_major)


def _harm(kind: str, data: Json) -> list[tuple[str, int, Phrase | None]]:
    match kind:
        case "shock":
            # The first release kept only each side's total.
            totals = ((data["defenders"], data["dealt"]), (data["attackers"], data["taken"]))
            shares = data.get("shares") or {keys[0]: n for keys, n in totals if len(keys) == 1}
            return [(key, hits, None) for key, hits in shares.items()]
        case "fired" | "rampage" if data["target"]:
            return [(data["target"], data["hits"], None)]
        case "moved" | "checked" if data["hits"]:
            return [(data["unit"], data["hits"], None)]
        case "tired":
            return [(data["unit"], 1, None)]
        case "routed":
            return [(data["unit"], 0, phrase("Routed"))]
        case "rally" if data["success"]:
            return [(data["unit"], 0, phrase("Rallied"))]
        case "lost":
            return [(data["unit"], 0, phrase("Destroyed"))]
    return []


def _variant(kind: str, data: Json) -> object:
    match kind:
        case "moved" if len(data["way"]) == 1 and not data["hits"]:
            return "turned"
        case "moved" | "checked":
            return bool(data["hits"])
        case "rampage":
            return bool(data["target"])
        case "ended":
            return bool(data["winner"])
    return data.get("success", data.get("manner", data.get("why")))
