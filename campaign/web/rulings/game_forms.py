"""One form for each ruling on games, counters and places, and one that ends the campaign."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from campaign.arbiter.game_rulings import Asked, adjustable
from campaign.models import Campaign
from campaign.reports.game_words import heading
from campaign.reports.teams import team_looks
from campaign.visibility.sight import CampaignSight
from campaign.web.arbiter_pages import versus
from campaign.web.places.sections import cards_seen
from campaign.web.rulings.forms import RulingForm
from rulesets.systems.amounts import MOST
from rulesets.systems.book import Game
from rulesets.systems.system import System


class GameRulingForm(RulingForm):
    """Its fields, but for the reason, are what `rule_on_games` is asked."""

    def __init__(self, campaign: Campaign, sight: CampaignSight, data: Any = None) -> None:
        self.campaign = campaign
        super().__init__(sight, {}, data)

    @property
    def system(self) -> System:
        return self.campaign.system

    @property
    def act(self) -> str:
        return f"ruled_{self.kind}"

    @property
    def is_offered(self) -> bool:
        return True

    def offers(self) -> dict[str, list[Any]]:
        return {}

    def asked(self) -> Asked:
        return {name: value for name, value in self.cleaned_data.items() if name != "reason"}

    def players(self) -> list[tuple[str, str]]:
        seats = sorted(self.sight.seats.values(), key=lambda seat: seat.name.casefold())
        return [(seat.key, seat.name) for seat in seats if not seat.is_out]

    def open_games(self) -> list[Game]:
        state = self.sight.state
        return [game for game in state.book.open_games() if not game.zone] if state else []


class SwapForm(GameRulingForm):
    kind = "swap"
    title = _("Swap a pairing")
    about = _(
        "Two players change places in this round’s draw. Either may have the bye, or no game. "
        "It is too late once a result is reported."
    )

    player = forms.ChoiceField(label=_("Player"))
    target = forms.ChoiceField(label=_("Changes places with"))

    @property
    def is_offered(self) -> bool:
        return bool(self._drawn())

    def offers(self) -> dict[str, list[Any]]:
        games = {side: game for game in self._drawn() for side in game.sides}
        players = [
            (key, f"{name} ({versus(self.sight, games[key].sides)})" if key in games else name)
            for key, name in self.players()
        ]
        return {"player": players, "target": players}

    def _drawn(self) -> list[Game]:
        assert self.sight.turn is not None
        drawn = ("draw", self.sight.turn.number)
        return [game for game in self.open_games() if (game.source, game.round) == drawn]


class VoidForm(GameRulingForm):
    kind = "void"
    title = _("Make a game void")
    about = _("Nobody gains anything from it. If it has a result, undo that first.")

    game = forms.ChoiceField(label=_("Game"))

    @property
    def is_offered(self) -> bool:
        return bool(self.offers()["game"])

    def offers(self) -> dict[str, list[Any]]:
        games = self.sight.state.book.games.values() if self.sight.state else ()
        forfeits = [game for game in games if game.status == "forfeit"][::-1]
        return {"game": [(game.key, self._label(game)) for game in self.open_games() + forfeits]}

    def _label(self, game: Game) -> str:
        facts = {"sides": versus(self.sight, game.sides), "round": game.round}
        if game.status == "forfeit":
            return _("%(sides)s, forfeited in round %(round)d") % facts
        return _("%(sides)s, round %(round)d") % facts


class AddGameForm(GameRulingForm):
    kind = "game"
    title = _("Add a game")
    about = _(
        "It belongs to this round. For a player who already has as many games as count in a "
        "round, it is a friendly."
    )

    sides = forms.MultipleChoiceField(label=_("Players"), widget=forms.CheckboxSelectMultiple)

    def __init__(self, campaign: Campaign, sight: CampaignSight, data: Any = None) -> None:
        super().__init__(campaign, sight, data)
        self.fields["sides"].choices = self.players()  # type: ignore[attr-defined]

    @property
    def is_offered(self) -> bool:
        assert self.sight.turn is not None
        return self.system.has_free_games and self.system.has_games_in(self.sight.turn.phase)


class CounterForm(GameRulingForm):
    kind = "counter"
    title = _("Adjust a counter")
    about = _("It goes in the ledger with your reason. To take it back, adjust it again.")

    player = forms.ChoiceField(label=_("Player"))
    counter = forms.ChoiceField(label=_("Counter"))
    amount = forms.IntegerField(
        label=_("Amount to add"),
        help_text=_("A negative number takes some away."),
        min_value=-MOST,
        max_value=MOST,
    )

    def __init__(self, campaign: Campaign, sight: CampaignSight, data: Any = None) -> None:
        super().__init__(campaign, sight, data)
        if len(names := adjustable(campaign)) == 1:
            self.initial["counter"] = names[0]

    @property
    def is_offered(self) -> bool:
        return bool(adjustable(self.campaign))

    def offers(self) -> dict[str, list[Any]]:
        counters = [(name, heading(name)) for name in adjustable(self.campaign)]
        teams = [(team.key, team.name) for team in team_looks(self.campaign).values()]
        return {"player": [*teams, *self.players()], "counter": counters}


class PlaceForm(GameRulingForm):
    kind, act = "place", "place_given"
    title = _("Give a place")
    about = _(
        "Any influence there is cleared, and a home that changes hands is no longer protected. "
        "What it has already yielded stays paid."
    )
    NONE = "-"

    place = forms.ChoiceField(label=_("Place"))
    holder = forms.ChoiceField(label=_("New owner"))

    @property
    def is_offered(self) -> bool:
        return bool(self.system.places)

    def offers(self) -> dict[str, list[Any]]:
        cards = cards_seen(self.campaign, self.sight)
        playing = dict.fromkeys(map(cards.state.holder, cards.state.still_in())) if cards else {}
        holders = [(key, cards.owners[key].name) for key in playing] if cards else []
        return {"place": self.places(), "holder": [*holders, (self.NONE, _("Nobody"))]}

    def places(self) -> list[tuple[str, str]]:
        cards = sorted(cards_seen(self.campaign, self.sight) or (), key=lambda card: card.name)
        return [
            (c.key, " · ".join(filter(None, (c.name, c.building, c.owner and c.owner.name))))
            for c in cards
        ]

    def asked(self) -> Asked:
        return {name: "" if said == self.NONE else said for name, said in super().asked().items()}


class BuildingForm(PlaceForm):
    kind, act = "building", "building_set"
    title = _("Put up or remove a building")
    about = _("Nobody pays for it, and nobody is refunded.")

    holder = None  # type: ignore[assignment]
    building = forms.ChoiceField(label=_("Building"))

    @property
    def is_offered(self) -> bool:
        return bool(self.system.buildings)

    def offers(self) -> dict[str, list[Any]]:
        buildings = [(name, heading(name)) for name in self.system.buildings]
        return {"place": self.places(), "building": [*buildings, (self.NONE, _("No building"))]}


class EndForm(GameRulingForm):
    kind = "end"
    title = _("End the campaign")
    about = _("Whoever leads then has won. Restarting this round takes the ruling back.")

    at_once = forms.TypedChoiceField(
        label=_("When?"),
        coerce=lambda choice: choice == "now",
        choices=[
            ("close", _("When this round closes")),
            ("now", _("Now: reported results stand, and unplayed games are void")),
        ],
        widget=forms.RadioSelect,
    )

    def __init__(self, campaign: Campaign, sight: CampaignSight, data: Any = None) -> None:
        super().__init__(campaign, sight, data)
        if self.system.orders:
            del self.fields["at_once"]
            self.about = _("This turn is played out, and whoever leads then has won.")  # type: ignore[misc]

    def asked(self) -> Asked:
        return {"at_once": self.cleaned_data.get("at_once", False)}


GAME_FORMS = (SwapForm, VoidForm, AddGameForm, CounterForm, PlaceForm, BuildingForm, EndForm)
