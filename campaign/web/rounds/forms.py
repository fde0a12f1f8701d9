"""What a player sends about challenges, absences, counters and a game that has been played."""

from collections.abc import Mapping, Sequence
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from battles.outcome import Outcome
from campaign.web.places.offers import StakeGroup
from rulesets.systems.amounts import MOST
from rulesets.systems.games import MOST_SIDES
from rulesets.systems.system import ResultRules


class ChallengeForm(forms.Form):
    turn = forms.IntegerField()
    act = forms.ChoiceField(
        choices=[(a, a) for a in ("challenge", "accept", "decline", "withdraw")]
    )
    rival = forms.SlugField()
    stake = forms.SlugField(required=False)


class AwayForm(forms.Form):
    number = forms.IntegerField()
    away = forms.BooleanField(required=False)


class SpendForm(forms.Form):
    for_team = forms.BooleanField(required=False)
    turn = forms.IntegerField()
    seen = forms.IntegerField(min_value=0)
    counter = forms.CharField()
    amount = forms.IntegerField()
    note = forms.CharField(required=False)


class LogGameForm(forms.Form):
    """Player 0 is the sender, whose result it gives, and 1 the opponent. The rest are optional."""

    turn = forms.IntegerField(widget=forms.HiddenInput)
    seen = forms.IntegerField(widget=forms.HiddenInput)
    result = forms.ChoiceField(
        label=_("Result"),
        choices=[
            ("won", pgettext_lazy("my game’s result", "Won")),
            ("drew", pgettext_lazy("my game’s result", "Drew")),
            ("lost", pgettext_lazy("my game’s result", "Lost")),
        ],
        widget=forms.RadioSelect,
    )

    def __init__(
        self,
        *args: Any,
        key: str,
        rivals: Mapping[str, str],
        rules: ResultRules,
        stakes: Sequence[StakeGroup],
        **kwargs: Any,
    ) -> None:
        super().__init__(*args, **kwargs)
        self.key, self.rules = key, rules
        self.extras = range(2, min(len(rivals) + 1, MOST_SIDES))
        by_name = sorted(rivals.items(), key=lambda rival: rival[1].casefold())
        for n in (1, *self.extras):
            self.fields[f"player_{n}"] = forms.ChoiceField(
                label=_("Opponent") if n == 1 else _("Another player"),
                choices=[("", "—"), *by_name],
                required=n == 1,
            )
        for n in self.extras:
            self.fields[f"won_{n}"] = forms.BooleanField(label=_("Shared the win"), required=False)
        if stakes:
            groups = [(g.label, [(card.key, card.name) for card in g.cards]) for g in stakes]
            self.fields["stake"] = forms.ChoiceField(
                label=_("At stake"), choices=[("", "—"), *groups], required=False
            )
        if rules.margins:
            self.fields["margin"] = forms.ChoiceField(
                label=_("Margin of the win"),
                choices=[("", "—"), *((margin, margin) for margin in rules.margins)],
                required=False,
            )
        for n in (0, 1, *self.extras):
            for t, tally in enumerate(rules.tallies):
                self.fields[f"tally_{n}_{t}"] = forms.IntegerField(
                    label=tally,
                    min_value=-MOST,
                    max_value=MOST,
                    required=False,
                    widget=forms.NumberInput({"inputmode": "numeric"}),
                )

    def tally_rows(self) -> list[tuple[forms.BoundField, forms.BoundField]]:
        tallies = range(len(self.rules.tallies))
        return [(self[f"tally_0_{t}"], self[f"tally_1_{t}"]) for t in tallies]

    def extra_players(self) -> list[list[forms.BoundField]]:
        tallies = range(len(self.rules.tallies))
        return [
            [self[f"player_{n}"], self[f"won_{n}"], *(self[f"tally_{n}_{t}"] for t in tallies)]
            for n in self.extras
        ]

    def has_extra_players(self) -> bool:
        return any(field.data for fields in self.extra_players() for field in fields)

    def clean(self) -> dict[str, Any]:
        data, named = self.cleaned_data, list(self._players().values())
        if len(set(named)) < len(named):
            raise forms.ValidationError(_("Name each player once."))
        is_drawn = data.get("result") == "drew"
        if is_drawn and any(data.get(f"won_{n}") for n in self.extras):
            raise forms.ValidationError(_("Nobody shares the win in a draw."))
        if self.rules.margins and data.get("result") and not (is_drawn or data.get("margin")):
            self.add_error("margin", _("Choose the margin of the win."))
        return data

    @property
    def opponents(self) -> list[str]:
        return list(self._players().values())[1:]

    @property
    def outcome(self) -> Outcome:
        data, players = self.cleaned_data, self._players()
        winner = {"won": players[0], "lost": players[1]}.get(data["result"])
        tallies = {
            key: {
                tally: value
                for t, tally in enumerate(self.rules.tallies)
                if (value := data[f"tally_{n}_{t}"]) is not None
            }
            for n, key in players.items()
        }
        # Two who log one shared win each name themselves, and must give the same account.
        winners = (
            sorted([winner, *(k for n, k in players.items() if data.get(f"won_{n}"))])
            if winner
            else []
        )
        return Outcome(
            winner=winners[0] if winners else None,
            allies=tuple(winners[1:]),
            margin=data.get("margin", "") if winner else "",
            tallies={key: theirs for key, theirs in tallies.items() if theirs},
        )

    def _players(self) -> dict[int, str]:
        named = {n: self.cleaned_data.get(f"player_{n}") for n in (1, *self.extras)}
        return {0: self.key} | {n: key for n, key in named.items() if key}
