"""Ancients, as the contract for a hex game sees it."""

from collections.abc import Mapping, Sequence

from rulesets.ancients import (
    answers,
    bot,
    counters,
    invariants,
    key_terms,
    lessons,
    log,
    plain_play,
    turns,
    view,
)
from rulesets.ancients.engagement import scenario_for
from rulesets.ancients.ground import AncientsGround, read_pack
from rulesets.ancients.state import AncientsState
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

_FORMAT = Format(AncientsState)


class Ancients:
    key = "ancients"
    name = phrase("Ancients")
    questions: Sequence[StandingQuestion] = answers.QUESTIONS
    terms: Sequence[Term] = key_terms.TERMS

    ground = staticmethod(packs.ground_of)
    to_act = staticmethod(turns.to_act)
    movers = staticmethod(turns.movers)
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

    def setup(self, ground: Json, dice: Dice) -> Step[AncientsState]:
        return turns.setup(AncientsGround(ground), dice)

    def dump(self, state: AncientsState) -> Json:
        return _FORMAT.dump(state)

    def load(self, ground: Json, dumped: Json) -> AncientsState:
        return _FORMAT.load(AncientsGround(ground), dumped)

    def load_beside(self, state: AncientsState, dumped: Json) -> AncientsState:
        return _FORMAT.load(state.ground, dumped)

    def ending(self, state: AncientsState) -> Ending | None:
        result = state.result
        return Ending(result.winner, log.REASONS[result.reason]) if result else None

    def tiles(self, state: AncientsState) -> Mapping[Hex, Tile]:
        return state.land.tiles

    def faults(self, state: AncientsState) -> Sequence[str]:
        return list(invariants.faults(state))

    def unit_types(self, pack: Json) -> Sequence[UnitType]:
        content = read_pack(pack)
        units = [
            UnitType(x.key, x.name, x.points, counters.profile_card(x), x.basic)
            for x in content.units
            if x.for_hire
        ]
        return units + [
            UnitType(x.key, x.name, x.points, counters.ratings_card(x), x.basic, is_leader=True)
            for x in content.leaders
            if x.for_hire
        ]

    def campaign_ground(self, pack: Json, engagement: BattleSetting) -> Json:
        return self.check_pack({**pack, "scenarios": [scenario_for(read_pack(pack), engagement)]})

    def losses(self, state: AncientsState) -> Mapping[SideKey, Sequence[str]]:
        placements = state.ground.placements
        lost = [u for u in state.units if u.status == "lost" and not placements[u.key].lent]
        return {side: [unit.key for unit in lost if unit.side == side] for side in SIDES}


GAME: HexGame[AncientsState] = Ancients()
