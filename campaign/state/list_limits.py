"""The points that a list may have. Where there is no limit, it is 0."""

from campaign.models import Campaign

ON_THE_BOARD = 300  # a hex game must have a limit, to make its ready-made lists


def limit_in(campaign: Campaign, number: int) -> int:
    return campaign.system.limit(number) or (ON_THE_BOARD if campaign.game else 0)
