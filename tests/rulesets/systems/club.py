"""A club that plays a system through `advance`, and keeps its log as the site would."""

import json
from itertools import cycle

from rulesets.dice import SeededDice
from rulesets.facts import read_fact
from rulesets.results import DRAW, VOID, Result
from rulesets.systems import games
from rulesets.systems.book import Book
from rulesets.systems.conflicts import checked
from rulesets.systems.files import preset
from rulesets.systems.land import make_land
from rulesets.systems.rounds import advance, next_round
from rulesets.systems.state import Entrant, Inputs, State
from rulesets.systems.system import with_changes
from rulesets.systems.teams import smallest_team, team_names


def system_like(key, **changes):
    paths = {tuple(name.split("__")): value for name, value in changes.items()}
    return checked(with_changes(preset(key).as_data(), paths))


class Club:
    def __init__(self, system, players, seed="1", away=(), teams=None, land=None):
        self.system, self.seed, self.log = system, seed, []
        joined = dict(zip(players, teams or cycle(team_names(system) or [""]), strict=False))
        seats = {key: Entrant(is_away=key in away, team=joined[key]) for key in players}
        land = land or (system.places and make_land(system, len(players), seed))
        self.state = State(seats, Book(), land=land)
        self.results, self.reported, self.purchases = {}, {}, {}
        self.run()

    @property
    def dice(self):
        return SeededDice(f"{self.seed} / {self.state.round}")

    def run(self, time_is_up=False):
        """As on a calendar, a stage ends only when its time is up."""
        awaiting = None
        while awaiting is None and self.state.stage != "done":
            inputs = Inputs(
                time_is_up,
                False,
                dict(self.results),
                self.reported,
                purchases=self.purchases,
                ready=self.purchases,
            )
            self.state, events, awaiting = advance(self.system, self.state, inputs, self.dice)
            self.log += [(self.state.round, fact) for fact in events]
            time_is_up = False

    def do(self, act, *arguments, rolls=False):
        facts = act(self.system, self.state, *arguments, *[self.dice] * rolls)
        self.enter(*(facts if isinstance(facts, list) else [facts]))

    def enter(self, *facts):
        self.log += [(self.state.round, fact) for fact in facts]
        self.state = self.state.after(facts)
        self.run()

    def report(self, game):
        self.reported.setdefault(game.key, float(len(self.reported)))

    def play(self, game, winner=None, **more):
        self.report(game)
        self.results[game.key] = Result(winner, **more)
        self.run()

    def undo(self, game):
        self.results.pop(game.key, None)
        self.enter(games.Uncounted(game.key, game.sides))

    def close(self, away=()):
        """The round's time is up. `away` is for the next."""
        if self.state.stage == "challenges":
            self.run(time_is_up=True)
        for game in self.open():
            policy = games.unplayed_policy(self.system, self.state, game)
            if result := {"void": VOID, "draw": DRAW, "dice": Result(game.sides[0])}.get(policy):
                self.results[game.key] = result
        self.run(time_is_up=True)
        if self.state.stage == "done" and not self.state.winners:
            seats = {k: seat._replace(is_away=k in away) for k, seat in self.state.seats.items()}
            self.state = next_round(self.system, self.state)._replace(seats=seats)
            self.purchases = {}
            self.run()

    def seat(self, key, **how):
        seats = self.state.seats
        team = smallest_team(self.system, (seat.team for seat in seats.values()))
        seat = Entrant(**how, team=seats[key].team if key in seats else team)
        self.state = self.state._replace(seats={**seats, key: seat})
        self.run()

    def open(self):
        return self.state.book.open_games()

    def now(self):
        return self.state.book.games_in(self.state.round)

    def byes(self):
        return [key for number, key in self.state.book.byes if number == self.state.round]

    @property
    def realm(self):
        return self.state.book.realm

    def told(self, kind):
        return [fact for _number, fact in self.log if fact.kind == kind]

    def total(self, player, counter="points"):
        return self.state.book.totals()[player, counter]

    def reread(self, upto=None):
        """The book, from the log as it would be stored."""
        stored = json.loads(json.dumps([(n, f.kind, f.data) for n, f in self.log[:upto]]))
        return Book().after((n, read_fact(kind, data)) for n, kind, data in stored)


def always(when, **effects):
    return {"dice": "d6", "when": when, "rows": [{"roll": "1-6", "name": "So", **effects}]}
