"""A battle with no campaign behind it, and the people round it."""

from dataclasses import replace

from django.test import Client
from django.urls import reverse

from battles.core import organisers
from battles.core.engagement import Engagement, open_all
from battles.forces import Fielded, Force
from battles.models import Battle, Side
from battles.outcome import Outcome
from battles.results import reporting
from supplyline.accounts.models import User
from supplyline.mail.models import DeliveryState, Letter

NAMES = {"p1": "Red", "p2": "Blue", "p3": "Green"}


def force(*names, points=20):
    """The last model is dead."""
    models = [Fielded(key=str(n), name=name, points=points) for n, name in enumerate(names, 1)]
    models.append(Fielded(key="9", name="Ghost", points=points, state="dead"))
    return Force(models=models).model_dump(mode="json")


def won(winner, allies=(), **casualties):
    fallen = {side: dict.fromkeys(keys, ()) for side, keys in casualties.items()}
    return Outcome(winner=winner, allies=allies, casualties=fallen)


class Table:
    def __init__(self, monkeypatch, players, *, bots=(), proxies=(), arbiter="arbiter", **fields):
        people = [*players, "arbiter", "watcher", "stranger"]
        self.users = {
            who: User.objects.create(email=f"{who}@example.org", name=NAMES.get(who, who.title()))
            for who in people
        }
        self.setting = organisers.Setting(
            watchers=frozenset([self.users["watcher"].pk]),
            arbiters=(self.users[arbiter],),
            referees=() if arbiter in players else (self.users[arbiter],),
        )
        monkeypatch.setitem(organisers._organisers, "table", lambda battle: self.setting)
        fields.setdefault("circumstances", [{"name": "Medic near", "modifier": 2}])
        battle = Battle(place="Bog", organiser="table", seed="a seed for tests", **fields)
        sides = [
            Side(
                battle=battle,
                key=key,
                name=NAMES[key],
                colour=int(key[1]) - 1,
                user=self.users.get(key),
                is_bot=key in bots,
                detachment=force(f"{NAMES[key]} leader", f"{NAMES[key]} scout"),
            )
            for key in sorted([*players, *bots, *proxies])
        ]
        open_all([Engagement(battle, sides)])
        self.id = battle.pk
        self.path = battle.get_absolute_url()

    @property
    def battle(self):
        return Battle.objects.get(pk=self.id)

    @property
    def log(self):
        return list(self.battle.log.values_list("kind", flat=True))

    def arrange(self, **changes):
        self.setting = replace(self.setting, **changes)

    def do(self, write, key, *, by=None, **arguments):
        write(battle_id=self.id, side_key=key, by=self.users[by or key], **arguments)

    def report(self, key, outcome, **arguments):
        """Gives the report's id."""
        self.do(reporting.report, key, outcome=outcome, **arguments)
        return self.battle.reports.filter(side__key=key).latest("pk").pk

    def client(self, who):
        client = Client()
        client.force_login(self.users[who])
        return client

    def press(self, who, action, **data):
        data.setdefault("side", who)
        return self.client(who).post(reverse("battle_act", args=[self.id, action]), data)

    def page(self, who):
        return self.client(who).get(self.path).text

    def subjects(self, who):
        letters = Letter.objects.filter(user=self.users[who]).exclude(state=DeliveryState.WITHDRAWN)
        return list(letters.order_by("pk").values_list("subject", flat=True))
