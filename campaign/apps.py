from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class CampaignConfig(AppConfig):
    name = "campaign"
    verbose_name = _("Campaigns")

    def ready(self) -> None:
        from battles.core import organisers
        from campaign.people import anonymising, seat_names
        from campaign.reports import pictures
        from campaign.turns import organiser
        from supplyline.accounts.deletion import leaving
        from supplyline.accounts.ownership import reclaimed
        from supplyline.accounts.profiles import renamed
        from supplyline.mail.pictures import register as register_painter

        leaving.connect(anonymising.on_leaving)
        reclaimed.connect(anonymising.on_reclaimed)
        renamed.connect(seat_names.on_renamed)
        organisers.register(organiser.NAME, organiser.describe)
        organisers.battle_changed.connect(organiser.on_battle_changed)
        register_painter(pictures.PAINTER, pictures.paint)
