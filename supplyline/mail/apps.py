from django.apps import AppConfig
from django.db.models.signals import post_save
from django.utils.translation import gettext_lazy as _


class MailConfig(AppConfig):
    name = "supplyline.mail"
    verbose_name = _("Mail")
    default_auto_field = "django.db.models.BigAutoField"

    def ready(self) -> None:
        from supplyline.accounts.deletion import leaving
        from supplyline.accounts.ownership import reclaimed
        from supplyline.mail.forgetting import on_leaving
        from supplyline.mail.outbox import hand_over, on_reclaimed

        leaving.connect(on_leaving)
        reclaimed.connect(on_reclaimed)
        post_save.connect(hand_over, sender="account.EmailAddress")
