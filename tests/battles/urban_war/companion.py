"""The phones round a battle's table."""

from django.urls import reverse

from battles.forces import Fielded, Force
from battles.models import Side, Table
from battles.urban_war.opening import open_table
from rulesets.urban_war.game import TableGame

KEYS = ("p1", "p2", "p3")


def squad():
    boss = {"commander": True, "profile": {"command": 5, "wounds": 2}, "rules": ["high morale (1)"]}
    models = [Fielded(key="1", name="Boss", points=50, **boss)]
    models += [Fielded(key=key, name="Grunt", points=20, profile={"command": 4}) for key in "234"]
    return Force(models=models).model_dump(mode="json")


class Evening:
    def __init__(self, t, scenario="sprawl"):
        self.t, self.clients = t, {}
        Side.objects.update(detachment=squad())
        self.scenario = scenario

    def open(self):
        open_table(battle_id=self.t.id, scenario=self.scenario, by=self.t.users["p1"])
        return self

    def begin(self):
        for key in KEYS:
            self.press(key, "muster", starters=["d1", "d2"])
        self.press("p1", "next", turn=0)
        return self

    def score(self, **counts):
        self.press("p1", "score")
        for key in KEYS:
            self.press(key, "count", **counts.get(key, {}))
        self.press("p1", "reveal")

    def client(self, who):
        if who not in self.clients:
            self.clients[who] = self.t.client(who)
        return self.clients[who]

    def get(self, who, route="table", **query):
        return self.client(who).get(reverse(route, args=[self.t.id]), query)

    def press(self, who, action, status=302, **data):
        path = reverse("table_act", args=[self.t.id, action])
        response = self.client(who).post(path, {"side": who, **data})
        assert response.status_code == status, response.context and response.context["refusal"]
        return response

    def agree(self, who):
        self.press(who, "send", seen=self.get(who).context["sight"].seal)

    @property
    def game(self):
        return TableGame.model_validate(Table.objects.get().state)

    @property
    def log(self):
        return [entry["kind"] for entry in Table.objects.get().log]
