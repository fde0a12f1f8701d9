"""Walkers, as the contract for a hex game sees it."""

from collections.abc import Mapping, Sequence

from rulesets.dice import Dice
from rulesets.hexes import packs
from rulesets.hexes.actions import SIDES, SideKey
from rulesets.hexes.contract import (
    BattleSetting,
    Ending,
    HexGame,
    Json,
    Listing,
    StandingQuestion,
    Step,
    UnitType,
)
from rulesets.hexes.grid import Hex
from rulesets.hexes.saving import Format
from rulesets.hexes.views import Term, Tile
from rulesets.phrases import phrase
from rulesets.walkers import (
    answers,
    bot,
    invariants,
    key_terms,
    lessons,
    log,
    plain_play,
    turns,
    victory,
    view,
)
from rulesets.walkers.counters import type_card
from rulesets.walkers.engagement import scenario_for
from rulesets.walkers.ground import WalkersGround, read_pack
from rulesets.walkers.state import WalkersState


def _strays_by_phase(dumped: Json) -> Json:
    """Version 1 kept the units strayed at as the last part of a volley."""
    volley = dumped["volley"]
    return {**dumped, "volley": volley[:3], "strayed": volley[3]} if volley else dumped


_FORMAT = Format(WalkersState, _strays_by_phase)


class Walkers:
    key = "walkers"
    name = phrase("Walkers")
    questions: Sequence[StandingQuestion] = answers.QUESTIONS
    terms: Sequence[Term] = key_terms.TERMS

    ground = staticmethod(packs.ground_of)
    to_act = staticmethod(turns.to_act)
    legal_actions = staticmethod(turns.legal_actions)
    apply = staticmethod(turns.apply)
    standing_answer = staticmethod(answers.standing_answer)
    view = staticmethod(view.view)
    lessons = staticmethod(lessons.lessons)
    tell = staticmethod(log.tell)
    bot = staticmethod(bot.choose)
    still = staticmethod(plain_play.still)
    advance = staticmethod(plain_play.advance)

    def house_pack(self) -> Json:
        return packs.house_pack(self.key)

    def check_pack(self, pack: object) -> Json:
        return read_pack(pack).model_dump(exclude_defaults=True)

    def scenarios(self, pack: Json) -> Sequence[Listing]:
        return [each.listing for each in read_pack(pack).scenarios]

    def setup(self, ground: Json, dice: Dice) -> Step[WalkersState]:
        return turns.setup(WalkersGround(ground), dice)

    def dump(self, state: WalkersState) -> Json:
        return _FORMAT.dump(state)

    def load(self, ground: Json, dumped: Json) -> WalkersState:
        return _FORMAT.load(WalkersGround(ground), dumped)

    def movers(self, state: WalkersState) -> Sequence[str]:
        return list(turns.movers(state))

    def load_beside(self, state: WalkersState, dumped: Json) -> WalkersState:
        return _FORMAT.load(state.ground, dumped)

    def ending(self, state: WalkersState) -> Ending | None:
        if state.result is None:
            return None
        return Ending(state.result.winner, log.REASONS[state.result.reason])

    def tiles(self, state: WalkersState) -> Mapping[Hex, Tile]:
        return {at: Tile(terrain, int(terrain == "hill")) for at, terrain in state.terrain.items()}

    def faults(self, state: WalkersState) -> Sequence[str]:
        return list(invariants.faults(state))

    def unit_types(self, pack: Json) -> Sequence[UnitType]:
        profiles = {profile.key: profile for profile in read_pack(pack).units}
        return [
            UnitType(each.key, each.name, each.points, type_card(each, profiles), each.basic)
            for each in profiles.values()
            if each.for_hire
        ]

    def campaign_ground(self, pack: Json, engagement: BattleSetting) -> Json:
        return self.check_pack({**pack, "scenarios": [scenario_for(engagement)]})

    def losses(self, state: WalkersState) -> Mapping[SideKey, Sequence[str]]:
        return {side: victory.lost(state, side) for side in SIDES}


GAME: HexGame[WalkersState] = Walkers()
