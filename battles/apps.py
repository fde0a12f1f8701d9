from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class BattlesConfig(AppConfig):
    name = "battles"
    verbose_name = _("Battles")

    def ready(self) -> None:
        from battles.core import side_names
        from battles.hexes.ending import match_ended
        from battles.results import anonymising, locking
        from supplyline.accounts.deletion import leaving
        from supplyline.accounts.profiles import renamed

        match_ended.connect(locking.on_match_ended)
        leaving.connect(anonymising.on_leaving)
        renamed.connect(side_names.on_renamed)
