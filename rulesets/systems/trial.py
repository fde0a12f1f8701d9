"""What a system gives its players, as figures from many simulated campaigns."""

from collections.abc import Sequence
from dataclasses import dataclass

from rulesets.island.bots import bot_order
from rulesets.island.state import Geography
from rulesets.systems.simulation import at_start, play_rounds
from rulesets.systems.standings import holder_ranks
from rulesets.systems.state import State
from rulesets.systems.system import System

OPEN_ENDED_ROUNDS, MOST_ROUNDS_TRIED = 20, 100


@dataclass
class TrialSums:
    campaigns: int = 0
    finished: int = 0
    rounds: int = 0
    seats: int = 0
    seat_rounds: int = 0  # of players who are still in
    idle: int = 0  # of those, with no game
    games: int = 0  # counted once for each side
    led: int = 0  # campaigns with a sole leader half-way
    leader_won: int = 0  # of those, won outright by that leader

    @property
    def played(self) -> int:
        return self.campaigns

    def play(
        self, system: System, starts: Sequence[str], geography: Geography | None, seed: str
    ) -> None:
        """Adds a campaign of bots, one for each start."""
        hqs = {f"p{n}": zone for n, zone in enumerate(starts, 1)}
        start = at_start(system, hqs, geography, seed=seed)
        has_end = system.last_round or system.orders or system.standings.target
        most = MOST_ROUNDS_TRIED if has_end else OPEN_ENDED_ROUNDS
        rounds = play_rounds(system, start, dict.fromkeys(hqs, bot_order), seed, most)
        self.add(system, start, list(rounds))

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
        half_way = holder_ranks(system, rounds[(len(rounds) - 1) // 2])
        leaders = {key for key, rank in half_way.items() if rank == 1}
        if len(leaders) == 1:
            self.led += 1
            self.leader_won += leaders == set(map(last.holder, last.winners))

    def figures(self) -> dict[str, float]:
        return {
            "games": self.campaigns,
            "finished": self.finished,
            "rounds_a_campaign": round(self.rounds / self.campaigns, 2),
            "games_a_player": round(self.games / self.seats, 2),
            "idle_rounds": round(self.idle / self.seat_rounds, 3),
            "half_way_leader_wins": round(self.leader_won / max(1, self.led), 3),
        }
