"""What is asked of a new campaign, beside its first options."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from campaign.maps.chart import Chart
from campaign.maps.mapfile import MapReading
from campaign.maps.pierria import pierria
from campaign.web.campaign_map.forms import MapForm
from campaign.web.fields import ask_again, keep_only
from campaign.web.map_editor.forms import PictureForm


class FirstMapForm(MapForm):
    """A picture has no zones yet, so Pierria stands in until they are marked in the editor."""

    picture = forms.FileField(
        label=PictureForm.base_fields["picture"].label,
        widget=PictureForm.base_fields["picture"].widget,
        help_text=PictureForm.base_fields["picture"].help_text,
        required=False,
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        source: Any = self.fields["source"]
        own = ("picture", _("A picture of your own: you mark its zones next"))
        after = [key for key, _label in source.choices].index("file") + 1
        source.choices = [*source.choices[:after], own, *source.choices[after:]]

    def clean(self) -> dict[str, Any]:
        is_picture = self.cleaned_data.get("source") == "picture"
        keep_only(self, ("picture",) if is_picture else (), ("picture",))
        if not is_picture:
            return super().clean()
        keep_only(self, (), ("players", "seed", "tiles", "file", "kept"))
        self.reading = MapReading(pierria())
        return self.cleaned_data

    def take_picture(self) -> Chart | None:
        """As a map with no zones."""
        if self.cleaned_data["source"] != "picture":
            return None
        form = PictureForm(self.data, self.files)
        form.full_clean()
        return form.take()

    def ask_for_files_again(self) -> None:
        for name in ("file", "picture"):
            ask_again(self, name)
