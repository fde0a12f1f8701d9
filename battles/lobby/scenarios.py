"""What a hosted game at the table can be."""

from django.utils.translation import gettext_lazy as _

SCENARIOS = {"sprawl": _("Sprawl Splash"), "open": _("Another Urban War battle")}
