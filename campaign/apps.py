from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class CampaignConfig(AppConfig):
    name = "campaign"
    verbose_name = _("Campaigns")

    def ready(self) -> None:
        from battles import organisers
        from campaign import departure, organiser, pictures, seat_names
        from supplyline.accounts.departure import leaving
        from supplyline.accounts.ownership import reclaimed
        from supplyline.accounts.profiles import renamed
        from supplyline.mail.pictures import register as register_painter

        leaving.connect(departure.on_leaving)
        reclaimed.connect(departure.on_reclaimed)
        renamed.connect(seat_names.on_renamed)
        organisers.register(organiser.NAME, organiser.describe)
        organisers.battle_changed.connect(organiser.on_battle_changed)
        register_painter(pictures.PAINTER, pictures.paint)
