"""Two ways for a player to act: by calling the write functions, and over HTTP."""

import httpx
from django.urls import reverse

from battles.results import reporting
from campaign.models import Turn
from campaign.turns import orders, retreats
from rulesets.island.orders import Order
from supplyline.accounts.models import User
from tools.drill.checks import Move
from tools.drill.processes import Stuck

PASSWORD = "only for the drill"
SLOWEST_ANSWER = 20  # seconds; a request that waits for a frozen Redis never answers


class Hand:
    def give(self, turn: Turn, move: Move, by: User) -> None:
        campaign_id, key = turn.campaign_id, move.player
        if move.verb == "retreat":
            retreats.choose(
                campaign_id=campaign_id, player_key=key, turn_id=turn.pk, zone=move.zone, by=by
            )
        else:
            order = Order(move.verb, move.zone or None)  # type: ignore[arg-type]
            orders.submit(
                campaign_id=campaign_id, player_key=key, turn_id=turn.pk, order=order, by=by
            )

    def roll(self, battle_id: int, by: User) -> None:
        reporting.roll_for_it(battle_id=battle_id, by=by)


class Browser(Hand):
    """Signs each user in by password before their first act."""

    def __init__(self, url: str) -> None:
        self.url = url
        self.cookies: dict[User, httpx.Cookies] = {}

    def give(self, turn: Turn, move: Move, by: User) -> None:
        form = {"turn": str(turn.pk), "order": f"{move.verb} {move.zone}".strip()}
        self._post(by, reverse("give_order", args=[turn.campaign_id]), form)

    def roll(self, battle_id: int, by: User) -> None:
        self._post(by, reverse("battle_act", args=[battle_id, "roll"]), {})

    def _post(self, user: User, path: str, form: dict[str, str]) -> None:
        door = reverse("account_login")
        forms = [(path, form)]
        with httpx.Client(
            base_url=self.url,
            cookies=self.cookies.get(user),
            timeout=SLOWEST_ANSWER,
            trust_env=False,
            verify=False,  # it is plain HTTP, and loading the certificates is slow
        ) as client:
            if user not in self.cookies:
                client.get(door).raise_for_status()
                forms.insert(0, (door, {"login": user.email, "password": PASSWORD}))
            for target, fields in forms:
                token = {"X-CSRFToken": client.cookies["csrftoken"]}
                answer = client.post(target, data=fields, headers=token)
                if answer.status_code != 302 or answer.headers["Location"].startswith(door):
                    raise Stuck(f"{user} posted to {target}, and got {answer.status_code}.")
            self.cookies[user] = client.cookies
