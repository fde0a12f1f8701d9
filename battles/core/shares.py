"""A link to pass on, with its QR code."""

from dataclasses import dataclass

import segno

from supplyline import site


@dataclass(frozen=True)
class Share:
    """A link for another device."""

    path: str

    @property
    def url(self) -> str:
        return site.absolute(self.path)

    @property
    def qr_code(self) -> str:
        return segno.make_qr(self.url).svg_data_uri(scale=8, light="#fff")

    @property
    def is_loopback(self) -> bool:
        return site.is_loopback()
