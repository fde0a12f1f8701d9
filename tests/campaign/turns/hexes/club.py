"""A club with no table. Its people lock their lists and move as the game's bot would."""

from random import Random

from battles.hexes import bots, moves
from battles.results import preparations
from campaign.armies import battle_game
from rulesets.games import game_of
from tests.campaign.club import Club


class HexClub(Club):
    def __init__(self, game, *args, start=True, units=2, **options):
        pack = game_of(game).house_pack()
        kinds = game_of(game).unit_types(pack)
        self.basic = min(
            (k for k in kinds if k.is_basic and not k.is_leader), key=lambda k: k.points
        )
        options.setdefault("detachment_limit", self.basic.points * units)
        options.setdefault("garrison_limit", self.basic.points)
        super().__init__(*args, start=False, **options)
        battle_game.choose(campaign_id=self.id, game=game, by=self.arbiter)
        if start:
            self.start()

    def meet(self):
        """The first three seats march on the centre."""
        self.play(p1="scout bog", p2="scout elm", p3="scout glen")
        self.play(p1="scout core", p2="scout core", p3="scout core")
        return self.battle("core")

    def lock(self, battle):
        for side in battle.sides.filter(is_locked=False):
            self.lock_one(battle, side.key)
        return battle.matches.last()

    def lock_one(self, battle, key):
        preparations.lock_list(battle_id=battle.pk, side_key=key, by=self.user(key))

    def fight(self, duel, until=lambda duel: False):
        rng = Random(1)
        while (duel := type(duel).objects.get(pk=duel.pk)).deciding and not until(duel):
            side = duel.sides[duel.deciding]
            if side.is_bot:
                bots.run(duel.pk)
            else:
                key = duel.rules.bot(duel.position, rng).key
                moves.act(
                    match_id=duel.pk, number=duel.number, action_key=key, by=self.user(side.key)
                )
        return duel

    def resign(self, duel, side):
        moves.resign(match_id=duel.pk, side=side, by=self.user(duel.sides[side].key))


def losses_of(duel):
    """By seat, the keys of its models."""
    lost = duel.rules.losses(duel.position)
    return {side.key: {unit[1:] for unit in lost.get(k, ())} for k, side in duel.sides.items()}
