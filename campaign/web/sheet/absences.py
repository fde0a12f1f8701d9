"""The part of the sheet on which an arbiter says who is away."""

from typing import Any

from django import forms
from django.db import transaction
from django.http import HttpRequest
from django.utils.translation import gettext as _

from campaign.games import absences
from campaign.models import Campaign, Player
from campaign.models.seat_states import FOR_PEOPLE
from campaign.reports.game_words import round_name
from campaign.state.locking import lock_campaign, turn_in_phase
from campaign.state.own_case import must_ask
from campaign.web.arbiter_pages import button, phase_of
from supplyline.accounts.models import User
from supplyline.refusal import Refused

ROUNDS = 2  # this one and the next, which is the one that has yet to be drawn


class AbsencesForm(forms.Form):
    """Only a box that was changed counts, so what a player has said meanwhile stands."""

    def __init__(self, campaign: Campaign, number: int, by: User, data: Any = None) -> None:
        super().__init__(data, prefix="away")
        self.numbers = absences.rounds_to_come(campaign, number)[:ROUNDS]
        self.headings = [round_name(campaign.system, each) for each in self.numbers]
        self.plays = must_ask(campaign, by)
        seats = campaign.players.filter(state__in=FOR_PEOPLE)
        self.seats = sorted((s for s in seats if not s.is_vacant), key=lambda s: s.name.casefold())
        for seat in self.seats:
            for each, heading in zip(self.numbers, self.headings, strict=True):
                self.fields[f"{seat.key}-{each}"] = forms.BooleanField(
                    required=False,
                    initial=each in seat.away_rounds,
                    show_hidden_initial=True,
                    disabled=self.plays and seat.user_id not in (None, by.pk),
                    widget=forms.CheckboxInput({"aria-label": f"{seat.name}, {heading}"}),
                )

    @property
    def rows(self) -> list[tuple[Player, list[forms.BoundField]]]:
        return [(seat, [self[f"{seat.key}-{n}"] for n in self.numbers]) for seat in self.seats]


@button(back_to="sheet")
@transaction.atomic
def save_absences(request: HttpRequest, *, campaign_id: int, by: User) -> str:
    campaign = lock_campaign(campaign_id)
    turn = turn_in_phase(campaign, **phase_of(request))
    form = AbsencesForm(campaign, turn.number, by, request.POST)
    if not (form.is_valid() and form.changed_data):
        raise Refused(_("Nothing was chosen, so nothing was saved."))
    for name in form.changed_data:
        key, number = name.split("-")
        absences.set_away(
            campaign_id=campaign_id,
            player_key=key,
            number=int(number),
            is_away=form.cleaned_data[name],
            by=by,
        )
    return _("The absences are saved.")
