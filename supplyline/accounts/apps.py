from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class AccountsConfig(AppConfig):
    name = "supplyline.accounts"
    verbose_name = _("People")
    default_auto_field = "django.db.models.BigAutoField"

    def ready(self) -> None:
        from allauth.account import signals

        from supplyline.accounts import ownership

        signals.password_reset.connect(ownership.on_password_reset)
        signals.authentication_step_completed.connect(ownership.on_authenticated)
