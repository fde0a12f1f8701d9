"""What a campaign's battles are fought with."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from battles.hexes.packs import game_named_in, parse_pack
from campaign.armies.battle_game import checked_pack
from campaign.reports.option_words import game_words
from rulesets import games
from supplyline.refusal import RefusalShown

MOST_KILOBYTES = 500


class BattleGameForm(forms.Form):
    """Its cleaned data is what `battle_game.choose` takes."""

    game = forms.ChoiceField(
        label=_("Battle game"),
        required=False,
        widget=forms.RadioSelect,
        help_text=_("A hex game is fought in the browser. It is fixed once the campaign starts."),
    )
    pack = forms.FileField(
        label=_("Your own pack"),
        required=False,
        widget=forms.FileInput({"accept": ".json,application/json"}),
        help_text=_("A hex game’s units and tables, as JSON. Leave it empty for the house pack."),
    )

    def __init__(self, data: Any = None, files: Any = None, *, game: str = "") -> None:
        super().__init__(data, files, initial={"game": game})
        choices = [(key, game_words(key)) for key in ("", *games.KEYS)]
        self.fields["game"].choices = choices  # type: ignore[attr-defined]

    def clean_pack(self) -> object:
        """The file names its game, whichever is ticked."""
        file = self.cleaned_data["pack"]
        if file is None:
            return None
        if file.size > MOST_KILOBYTES * 1000:
            raise forms.ValidationError(
                _("A pack may be up to %(limit)d kB.") % {"limit": MOST_KILOBYTES}
            )
        with RefusalShown(self, "pack"):
            pack = parse_pack(file.read())
            game = self.cleaned_data["game"] = game_named_in(pack)
            return checked_pack(game, pack)
        return None
