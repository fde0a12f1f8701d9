from battles.hexes import hosting, moves
from battles.hexes.presence import matches, present
from battles.hexes.sight import see_match
from tests.campaign.club import new_user


class Duel:
    """Ann hosts a race as side a. Bob is b, if a person joins."""

    def __init__(self, opponent="invited", goal=50, joins=True, **options):
        self.ann, self.bob = new_user("Ann"), new_user("Bob")
        race = {"game": "race", "pack": {"goal": goal}, "scenario": "dash"}
        match = hosting.host_match(by=self.ann, side="a", opponent=opponent, **race, **options)
        self.id = match.pk
        if opponent == "invited" and joins:
            hosting.join(match_id=self.id, token=match.battle.join_token, by=self.bob, name="Bob")

    @property
    def match(self):
        return matches().get(pk=self.id)

    def seen(self, by, **options):
        return see_match(present(self.match, by), **options)

    def act(self, by, *verbs, number=None):
        for verb in verbs:
            sent = self.match.number if number is None else number
            moves.act(match_id=self.id, number=sent, action_key=f"{verb}:::::", by=by)

    def undo(self, by):
        moves.undo(match_id=self.id, number=self.match.number, by=by)
