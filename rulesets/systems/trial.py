"""What a system gives its players, as figures from many simulated campaigns."""

from collections.abc import Sequence
from dataclasses import dataclass

from rulesets.systems.standings import ranks
from rulesets.systems.state import State
from rulesets.systems.system import System


@dataclass
class TrialSums:
    campaigns: int = 0
    finished: int = 0
    rounds: int = 0
    seats: int = 0
    seat_rounds: int = 0  # of players who are still in
    idle: int = 0  # of those, with no game
    games: int = 0  # counted once for each side
    leader_won: int = 0  # campaigns won by someone who led half-way

    def add(self, system: System, start: State, rounds: Sequence[State]) -> None:
        last = rounds[-1]
        self.campaigns += 1
        self.finished += bool(last.winners)
        self.rounds += len(rounds)
        self.seats += len(start.seats)
        for before, state in zip([start, *rounds], rounds, strict=False):
            played = [g for g in state.book.games_in(state.round) if g.status == "played"]
            sides = [side for game in played for side in game.sides]
            self.games += len(sides)
            self.seat_rounds += len(before.still_in())
            self.idle += len(set(before.still_in()) - set(sides))
        half_way = ranks(system, rounds[(len(rounds) - 1) // 2])
        self.leader_won += any(half_way.get(key) == 1 for key in last.winners)

    def figures(self) -> dict[str, float]:
        return {
            "games": self.campaigns,
            "finished": self.finished,
            "rounds_a_campaign": round(self.rounds / self.campaigns, 2),
            "games_a_player": round(self.games / self.seats, 2),
            "idle_rounds": round(self.idle / self.seat_rounds, 3),
            "half_way_leader_wins": round(self.leader_won / self.campaigns, 3),
        }
