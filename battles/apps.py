from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class BattlesConfig(AppConfig):
    name = "battles"
    verbose_name = _("Battles")

    def ready(self) -> None:
        from battles import departure, side_names, writing
        from battles.online.ending import match_ended
        from supplyline.accounts.departure import leaving
        from supplyline.accounts.profiles import renamed

        match_ended.connect(writing.on_match_ended)
        leaving.connect(departure.on_leaving)
        renamed.connect(side_names.on_renamed)
