from django.apps import AppConfig

from supplyline import elision


class SiteConfig(AppConfig):
    name = "supplyline"

    def ready(self) -> None:
        elision.install()
