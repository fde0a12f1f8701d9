"""Systems made at random, for property tests."""

from rulesets.systems.conflicts import checked


def random_system(rng):
    def rules():
        return {
            "from": rng.sample(["challenge", "log", "draw"], rng.randint(1, 3)),
            "draw": rng.choice(["swiss", "round_robin", "random"]),
            "odd": rng.choice(["bye", "three_way"]),
            "decline": rng.choice(["free", "forfeit"]),
            "scoring": rng.choice([None, 1, 2]),
            "within": rng.choice([None, 1, 3]),
            "scenarios": ["Ambush", "Relic"][: rng.randint(0, 2)],
        }

    def counter():
        causes = rng.sample(["win", "draw", "loss", "bye", "round", "crushing"], 4)
        gains = {cause: rng.choice([-1, 0, 2, 3, "d6", "2d3*5+1"]) for cause in causes}
        bounds = {"min": rng.choice([None, 0]), "max": rng.choice([None, 20])}
        return {"start": rng.choice([0, 5, "d3"]), "gains": gains, "spend": True, **bounds}

    count = rng.randint(2, 6)
    by = rng.sample(["gold", "fame", "kills", "wins", "opponents' gold"], 2)
    phases = [
        {"name": "Early", "rounds": 1},
        {"name": "Late", "rounds": count - 1, "set": {"games": rules()}},
    ]
    phases[1]["set"]["games"] = {k: v for k, v in phases[1]["set"]["games"].items() if v}
    return checked(
        {
            "rounds": {"count": count, "unplayed": rng.choice(["void", "draw", "dice", "carry"])},
            "force": {"limit": 100, "step": rng.choice([0, 50])},
            "games": rules(),
            "results": {"tallies": ["kills"], "margins": ["crushing"]},
            "counters": {"gold": counter(), "fame": counter()},
            "standings": rng.choice([{"ladder": True}, {"by": by}, {"by": by, "target": 12}]),
            "phases": rng.choice([[], phases]),
        }
    )


def with_places(system, rng):
    """Any of the ways to claim, on cards or a map, with or without teams."""
    layout = rng.choice(["list", "map"])
    places = {
        "layout": layout,
        "each": rng.randint(2, 4),
        "start": rng.randint(0, 2),
        "home": rng.choice(["protected", "open"]),
        "stake": rng.choice(["free", "rival", "any", "any"]),
        "reach": rng.choice(["any", "adjacent"]) if layout == "map" else "any",
        "claim": rng.choice(["win", "buy", "influence"]),
        "currency": "gold",
        "prices": {"free": 1, "beaten": 2},
        "kinds": {"mill": {"value": 2, "yields": {"gold": "d6"}}, "moor": {}},
    }
    data = {**system.as_data(), "places": places, "standings": {"by": ["places", "wins"]}}
    data["buildings"] = {"mine": {"price": 1, "value": 1, "yields": {"fame": "d3"}, "defence": 1}}
    if teams := rng.choice([0, 2, 3]):
        data["teams"] = {"names": ["Red", "Blue", "Green"][:teams]}
    return checked(data)
